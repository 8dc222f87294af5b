// Exact arithmetic, for the decisions of resize that rounding must not sway.
#pragma once

#include <cmath>
#include <cstdint>
#include <utility>

namespace tensorwarp::reference {

// 128 bits hold any coordinate made from scales and rois between 2^-20 and 2^20.
class Fraction {
 public:
  using Whole = __int128_t;

  constexpr Fraction(Whole top = 0, Whole bottom = 1)
      : top_(bottom < 0 ? -top : top), bottom_(bottom < 0 ? -bottom : bottom) {}

  // The first continued-fraction convergent of `value` that rounds back to it.
  static Fraction meant_by(float value) {
    constexpr int kShift = 64;
    Fraction rest(static_cast<Whole>(std::ldexp(double{value}, kShift)), Whole{1} << kShift);
    Fraction before(0, 1);
    Fraction last(1, 0);
    while (true) {
      const Whole term = rest.floor();
      before = std::exchange(
          last, {term * last.top_ + before.top_, term * last.bottom_ + before.bottom_});
      if (static_cast<float>(last.value()) == value || rest == term) return last;
      rest = Fraction(1) / (rest - term);
    }
  }

  double value() const { return static_cast<double>(top_) / static_cast<double>(bottom_); }
  int64_t floor() const { return static_cast<int64_t>(top_ / bottom_ - (top_ % bottom_ < 0)); }
  int64_t ceil() const { return -Fraction(-top_, bottom_).floor(); }

  friend Fraction operator+(Fraction a, Fraction b) {
    return {a.top_ * b.bottom_ + b.top_ * a.bottom_, a.bottom_ * b.bottom_};
  }
  friend Fraction operator-(Fraction a, Fraction b) { return a + Fraction(-b.top_, b.bottom_); }
  friend Fraction operator*(Fraction a, Fraction b) {
    return {a.top_ * b.top_, a.bottom_ * b.bottom_};
  }
  friend Fraction operator/(Fraction a, Fraction b) { return a * Fraction(b.bottom_, b.top_); }
  friend bool operator==(Fraction a, Fraction b) { return (a - b).top_ == 0; }
  friend bool operator<(Fraction a, Fraction b) { return (a - b).top_ < 0; }

 private:
  Whole top_;
  Whole bottom_;
};

}  // namespace tensorwarp::reference
