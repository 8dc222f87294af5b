#include "resize/taps.h"

#include <algorithm>
#include <cmath>

namespace tensorwarp {

Filter Filter::triangle() {
  return {1, [](double distance) { return std::max(0.0, 1 - std::abs(distance)); }};
}

Filter Filter::cubic(double a) {
  return {2, [a](double distance) {
            const double d = std::abs(distance);
            if (d < 1) return (d - 1) * ((a + 2) * d * d - d - 1);
            return d < 2 ? a * (d - 1) * (d - 2) * (d - 2) : 0;
          }};
}

void Taps::reserve(size_t outputs) {
  firsts_.reserve(outputs);
  ends_.reserve(outputs + 1);
  weights_.reserve(outputs);
}

void Taps::add(size_t first, std::span<const double> weights) {
  while (!weights.empty() && weights.back() == 0) weights = weights.first(weights.size() - 1);
  for (; !weights.empty() && weights.front() == 0; ++first) weights = weights.subspan(1);
  if (!weights.empty()) {
    widest_ = std::max(widest_, weights.size());
    first_read_ = std::min(first_read_, first);
    end_read_ = std::max(end_read_, first + weights.size());
  }
  firsts_.push_back(static_cast<uint32_t>(first));
  for (const double weight : weights) weights_.push_back(weight);
  ends_.push_back(weights_.size());
}

void Taps::add_pick(int64_t index) {
  const double one = 1;
  const int64_t last = static_cast<int64_t>(input_length_) - 1;
  add(static_cast<size_t>(std::clamp<int64_t>(index, 0, last)), {&one, 1});
}

void Taps::add_filtered(double coordinate, const Filter& filter, double stretch, Outside outside,
                        int64_t origin) {
  const double reach = filter.radius * stretch;
  // The window is open at its low end, and rounding must not let the sample there in.
  const double nudged = coordinate + 1e-14 * (std::abs(coordinate) + reach);
  const int64_t low = origin + static_cast<int64_t>(std::floor(nudged - reach)) + 1;
  const int64_t high = origin + static_cast<int64_t>(std::floor(nudged + reach));
  const auto clamped = [&](int64_t j) {
    return std::clamp<int64_t>(j, 0, static_cast<int64_t>(input_length_) - 1);
  };

  const int64_t first = clamped(low);
  scratch_.assign(static_cast<size_t>(clamped(std::max(low, high)) - first + 1), 0);
  double total = 0;
  for (int64_t j = low; j <= high; ++j) {
    if (outside == Outside::drop && clamped(j) != j) continue;
    const double distance = (static_cast<double>(j - origin) - coordinate) / stretch;
    // Filters are 0 at whole distances. Rounding must not leave a weight there for an infinity.
    const double whole = std::nearbyint(distance);
    const double weight =
        filter.weight(stretch != 1 && std::abs(distance - whole) < 1e-15 ? whole : distance);
    scratch_[static_cast<size_t>(clamped(j) - first)] += weight;
    total += weight;
  }
  if (total == 0) return add_pick(origin + static_cast<int64_t>(std::floor(coordinate + 0.5)));
  for (double& weight : scratch_) weight /= total;
  add(static_cast<size_t>(first), scratch_);
}

bool Taps::only_picks() const {
  return widest_ == 1 && weights_.size() == output_length() &&
         std::ranges::all_of(weights_, [](double weight) { return weight == 1; });
}

Taps Taps::transposed(size_t offset, size_t length) const {
  struct Readers {
    size_t first = SIZE_MAX;
    size_t end = 0;
  };
  std::vector<Readers> readers(end_read_ - first_read_);
  for (size_t output = 0; output < output_length(); ++output) {
    const Window window = (*this)[output];
    for (size_t k = 0; k < window.weights.size(); ++k) {
      Readers& of_sample = readers[window.first + k - first_read_];
      of_sample = {std::min(of_sample.first, output), output + 1};
    }
  }

  Taps adjoint(length);
  adjoint.reserve(readers.size());
  std::vector<double> weights;
  size_t first = 0;  // An unread sample's empty window stays beside its neighbour's.
  for (size_t i = 0; i < readers.size(); ++i) {
    if (readers[i].end > 0) first = readers[i].first;
    weights.clear();
    for (size_t output = first; output < readers[i].end; ++output) {
      weights.push_back((*this)[output].weight_of(first_read_ + i));
    }
    adjoint.add(offset + first, weights);
  }
  return adjoint;
}

Taps Taps::cropped() const {
  Taps inner(end_read_ - first_read_);
  inner.reserve(output_length());
  for (size_t output = 0; output < output_length(); ++output) {
    const Window window = (*this)[output];
    inner.add(std::clamp(window.first, first_read_, end_read_ - 1) - first_read_, window.weights);
  }
  return inner;
}

}  // namespace tensorwarp
