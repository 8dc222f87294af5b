#include "native/support/fenced.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <new>

namespace tensorwarp::test {
namespace {

// NaN in every float type, so that padding which leaks into a result shows.
constexpr std::byte kPadding{0xFF};

// Three spare slices along an axis that varies with the shape.
Spacing spacing_for(const TensorSpec& spec) {
  const size_t elements = reference::count(spec.dims);
  if (spec.dims.size() < 2 || elements == 0) return {};
  const size_t axis = 1 + elements % (spec.dims.size() - 1);
  const size_t slice = reference::count(spec.dims, axis + 1) * size_of(spec.type);
  const auto length = static_cast<size_t>(spec.dims[axis]);
  return {length * slice, (length + 3) * slice};
}

}  // namespace

Fenced::Fenced(const TensorSpec& spec, Placement placement) : view_(spec, std::span<std::byte>()) {
  size_t size = reference::count(spec.dims) * size_of(spec.type);
  if (placement == Placement::spaced) view_.spacing = spacing_for(spec);
  const auto [run, pitch] = view_.spacing;
  if (run != pitch) size = (size / run - 1) * pitch + run;

  const auto page = static_cast<size_t>(sysconf(_SC_PAGESIZE));
  const size_t mapped = (size / page + 3) * page;
  void* memory = mmap(nullptr, mapped, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  mapping_ = {static_cast<std::byte*>(memory), mapped};
  inside_ = mapping_.subspan(page, mapped - 2 * page);
  mprotect(inside_.data(), inside_.size(), PROT_READ | PROT_WRITE);
  std::memset(inside_.data(), static_cast<int>(kPadding), inside_.size());
  view_.bytes = placement == Placement::at_start ? inside_.first(size) : inside_.last(size);
}

Fenced::~Fenced() { munmap(mapping_.data(), mapping_.size()); }

void Fenced::assign(const reference::Array& array) const {
  std::memcpy(inside_.data(), image_of(array).data(), inside_.size());
}

bool Fenced::holds(const reference::Array& array) const {
  return std::memcmp(inside_.data(), image_of(array).data(), inside_.size()) == 0;
}

std::vector<std::byte> Fenced::image_of(const reference::Array& array) const {
  std::vector<std::byte> image(inside_.size(), kPadding);
  const size_t run = view_.spacing.packed() ? array.bytes.size() : view_.spacing.run;
  auto to = static_cast<size_t>(view_.bytes.data() - inside_.data());
  for (size_t from = 0; from < array.bytes.size(); from += run, to += view_.spacing.pitch) {
    std::memcpy(&image[to], &array.bytes[from], run);
  }
  return image;
}

}  // namespace tensorwarp::test
