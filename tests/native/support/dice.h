#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <span>
#include <utility>
#include <vector>

namespace tensorwarp::test {

// Seeded choices that are the same on every platform, which those of <random> are not. Throw once
// to a statement or in braces: compilers evaluate arguments and operands in different orders.
class Dice {
 public:
  explicit Dice(uint64_t seed) : state_(seed) {}
  // For a fuzzer: `script` decides the first choices, a few bytes each.
  explicit Dice(std::span<const uint8_t> script) : script_(script), state_(script.size()) {}

  uint64_t bits(int bytes = 8) {
    if (script_.empty()) return next() >> (64 - 8 * bytes);
    uint64_t value = 0;
    for (; bytes > 0 && !script_.empty(); --bytes, script_ = script_.subspan(1)) {
      value = value << 8 | script_.front();
    }
    return value;
  }

  // From `low` to `high`, both included.
  int64_t between(int64_t low, int64_t high) {
    const auto choices = static_cast<uint64_t>(high - low + 1);
    return low + static_cast<int64_t>(bits(choices <= 32 ? 1 : 4) % choices);
  }

  size_t index(size_t size) {
    return static_cast<size_t>(between(0, static_cast<int64_t>(size) - 1));
  }

  bool one_in(int64_t n) { return between(1, n) == n; }

  double real(double low, double high) {
    return low + (high - low) * static_cast<double>(bits(4)) * 0x1p-32;
  }

  template <typename List>
  auto pick(const List& list) {
    return std::data(list)[index(std::size(list))];
  }

  template <typename T>
  T pick(std::initializer_list<T> list) {
    return pick(std::span(list));
  }

  // Any enumerator up to `last`.
  template <typename Enum>
  Enum up_to(Enum last) {
    return static_cast<Enum>(between(0, static_cast<int64_t>(last)));
  }

  template <typename T>
  void shuffle(std::vector<T>& items) {
    for (size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[index(i)]);
  }

  // For bulk data, which would use up a fuzzer's script.
  Dice fork() { return Dice(bits(2)); }

 private:
  // SplitMix64.
  uint64_t next() {
    uint64_t z = state_ += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return z ^ z >> 31;
  }

  std::span<const uint8_t> script_;
  uint64_t state_;
};

}  // namespace tensorwarp::test
