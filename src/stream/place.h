// Where the bytes of an operand are: in memory that kernels can address, or behind a Store.
#pragma once

#include <cstddef>

#include "core/memory.h"
#include "tensorwarp/tensor.h"

namespace tensorwarp {

// Bytes that can only be copied in and out, such as a JavaScript array's. Offsets and sizes are
// always whole elements. Only the thread that started a run uses its stores.
class Store {
 public:
  virtual void read(size_t offset, size_t size, std::byte* to) = 0;
  virtual void write(size_t offset, size_t size, const std::byte* from) = 0;
  // Copies straight to another store, if this one knows a way.
  virtual bool send(size_t /*offset*/, size_t /*size*/, Store& /*to*/, size_t /*at*/) {
    return false;
  }
  // Which of the host's arrays this is, or -1.
  virtual int slot() const { return -1; }

 protected:
  ~Store() = default;
};

class Place {
 public:
  // Inputs are never written, so one class serves both directions.
  Place(const std::byte* memory) : memory_(const_cast<std::byte*>(memory)) {}
  Place(Store& store) : store_(&store) {}
  // Memory with spare capacity in it gets a store that leaves the gaps out.
  Place(const std::byte* memory, Spacing spacing, Scratch& scratch);

  bool addressable() const { return store_ == nullptr; }
  std::byte* address() const { return memory_ + offset_; }

  Place operator+(size_t bytes) const {
    Place later = *this;
    later.offset_ += bytes;
    return later;
  }

  friend void transfer(Place from, size_t size, Place to);

 private:
  std::byte* memory_ = nullptr;
  Store* store_ = nullptr;
  size_t offset_ = 0;
};

void transfer(Place from, size_t size, Place to);

}  // namespace tensorwarp
