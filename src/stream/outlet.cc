#include "stream/outlet.h"

#include <algorithm>

#include "stream/stage.h"

namespace tensorwarp {

Outlet::Outlet(Place to, Type written, Type stored, size_t capacity, const Kernels& kernels,
               Scratch& scratch)
    : to_(to),
      written_bytes_(size_of(written)),
      stored_bytes_(size_of(stored)),
      capacity_(std::max(capacity, kBandBytes / written_bytes_)) {
  if (written == stored && to.addressable()) return;
  strips_[0] = scratch.take(capacity_ * written_bytes_ + kSlack);
  if (written == stored) return;
  strips_[1] = scratch.take(capacity_ * written_bytes_ + kSlack);
  conversions_[0] = kernels.convert(written, stored);
  if (!conversions_[0]) {
    conversions_ = {kernels.convert(written, Type::float32),
                    kernels.convert(Type::float32, stored)};
  }
}

Outlet::Claim Outlet::claim(size_t first, size_t width, size_t pitch, size_t rows) {
  if (!strips_[0]) return {to_.address() + first * stored_bytes_, pitch * stored_bytes_};
  const Pending next =
      width == pitch ? Pending{first, width * rows, 0, 1} : Pending{first, width, pitch, rows};
  const size_t held = pending_.width;
  if (pending_.rows == 1 && next.rows == 1 && pending_.first + held == first &&
      held + next.width <= capacity_) {
    pending_.width += next.width;
    return {strips_[0] + held * written_bytes_, width * written_bytes_};
  }
  flush();
  pending_ = next;
  return {strips_[0], width * written_bytes_};
}

void Outlet::flush() {
  size_t strip = 0;
  for (; strip < 2 && conversions_[strip]; ++strip) {
    conversions_[strip](strips_[strip], pending_.width * pending_.rows, strips_[1 - strip]);
  }
  const size_t row_bytes = pending_.width * stored_bytes_;
  for (size_t row = 0; row < pending_.rows; ++row) {
    transfer(strips_[strip % 2] + row * row_bytes, row_bytes,
             to_ + (pending_.first + row * pending_.pitch) * stored_bytes_);
  }
  pending_ = {};
}

}  // namespace tensorwarp
