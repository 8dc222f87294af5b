#include "api/operands.h"

#include <functional>

#include "core/refusal.h"
#include "core/shape.h"

namespace tensorwarp {

void check_view(std::string_view what, const TensorSpec& spec, std::span<const std::byte> bytes,
                Spacing spacing) {
  size_t needed = checked_bytes(what, spec);
  const size_t element = size_of(spec.type);
  const auto [run, pitch] = spacing;
  if (run != pitch && needed > 0) {
    require(run > 0 && run < pitch && needed % run == 0 && run % element == 0 &&
                pitch % element == 0 && needed / run - 1 <= bytes.size() / pitch,
            what, " has runs of ", run, " bytes every ", pitch, ", which do not make up ", spec);
    needed = (needed / run - 1) * pitch + run;
  }
  require(bytes.size() == needed, what, " has ", bytes.size(), " bytes; ", spec, " needs ", needed);
  require(reinterpret_cast<uintptr_t>(bytes.data()) % element == 0, what, " is not aligned to its ",
          element, "-byte elements");
}

void require_apart(std::span<const std::byte> input, std::span<const std::byte> out) {
  const std::less<> before;
  require(input.empty() || out.empty() || !before(input.data(), out.data() + out.size()) ||
              !before(out.data(), input.data() + input.size()),
          "out overlaps an input; it must have memory of its own");
}

}  // namespace tensorwarp
