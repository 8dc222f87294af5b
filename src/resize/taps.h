#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace tensorwarp {

// An interpolation kernel, as a function of the signed distance from the output to a sample.
struct Filter {
  double radius;
  std::function<double(double)> weight;

  static Filter triangle();
  static Filter cubic(double a);
};

// What becomes of a tap that falls outside its axis.
enum class Outside { clamp, drop };

// One axis of a resize: for each output, a run of input samples and their weights.
// Every mode, convention and gradient is such a table.
class Taps {
 public:
  struct Window {
    size_t first;
    std::span<const double> weights;

    double weight_of(size_t sample) const {
      return sample >= first && sample - first < weights.size() ? weights[sample - first] : 0;
    }
  };

  explicit Taps(size_t input_length) : input_length_(input_length) {}

  // Fails at once for a table that cannot fit in memory.
  void reserve(size_t outputs);
  // The next output is the sum of weights[k] * input[first + k]. Zeros at either end are left out.
  void add(size_t first, std::span<const double> weights);
  // The next output is input[index], with the index clamped to the axis.
  void add_pick(int64_t index);
  // The next output lies at origin + coordinate, and weighs the samples within radius * stretch of
  // it. The weights are scaled to sum to 1. An `origin` keeps the fraction precise on long axes.
  void add_filtered(double coordinate, const Filter& filter, double stretch, Outside outside,
                    int64_t origin = 0);

  size_t input_length() const { return input_length_; }
  size_t output_length() const { return firsts_.size(); }
  Window operator[](size_t output) const {
    return {firsts_[output], {weights_.data() + ends_[output], ends_[output + 1] - ends_[output]}};
  }

  size_t widest() const { return widest_; }
  size_t weight_count() const { return weights_.size(); }
  // The samples that are read lie in [first_read(), end_read()).
  size_t first_read() const { return first_read_; }
  size_t end_read() const { return end_read_; }
  // Whether every output is a copy of one sample.
  bool only_picks() const;

  // The adjoint: for each sample in [first_read(), end_read()), the outputs that read it. Output i
  // becomes sample `offset + i` of an axis of `length`.
  Taps transposed(size_t offset, size_t length) const;
  // The same table, for an axis that holds only the samples in [first_read(), end_read()).
  Taps cropped() const;

 private:
  size_t input_length_;
  size_t widest_ = 0;
  size_t first_read_ = input_length_;
  size_t end_read_ = 0;
  std::vector<uint32_t> firsts_;
  std::vector<size_t> ends_ = {0};
  std::vector<double> weights_;
  std::vector<double> scratch_;
};

}  // namespace tensorwarp
