#include "host.h"

#include <emscripten/em_js.h>

namespace tensorwarp::bindings {
namespace {

constexpr int kHeap = -1;

// clang-format off
EM_JS(void, copy_bytes, (int from_slot, size_t from, int to_slot, size_t to, size_t size), {
  Module['copy'](from_slot, from >>> 0, to_slot, to >>> 0, size >>> 0);
})
// clang-format on

class HostArray final : public Store {
 public:
  explicit HostArray(int slot) : slot_(slot) {}

  void read(size_t offset, size_t size, std::byte* to) override {
    copy_bytes(slot_, offset, kHeap, reinterpret_cast<size_t>(to), size);
  }

  void write(size_t offset, size_t size, const std::byte* from) override {
    copy_bytes(kHeap, reinterpret_cast<size_t>(from), slot_, offset, size);
  }

  bool send(size_t offset, size_t size, Store& to, size_t at) override {
    if (to.slot() < 0) return false;
    copy_bytes(slot_, offset, to.slot(), at, size);
    return true;
  }

  int slot() const override { return slot_; }

 private:
  int slot_;
};

}  // namespace

Place Operand::place(int slot, Scratch& scratch) const {
  if (address) return {address, spacing, scratch};
  return *scratch.make<HostArray>(slot);
}

}  // namespace tensorwarp::bindings
