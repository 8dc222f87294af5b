#include "stream/convert.h"

#include "kernels/kernels.h"

namespace tensorwarp {
namespace {

class ConvertStage final : public RowStage {
 public:
  ConvertStage(StagePtr source, Type from, Type to)
      : RowStage("convert", std::move(source), size_of(from), size_of(to)),
        kernel_(kernels().convert(from, to)) {
    cycles = 0.4 * static_cast<double>(row_count());
  }

 private:
  void map(const std::byte* from, size_t rows, std::byte* to) const override {
    kernel_(from, rows, to);
  }

  ConvertKernel* kernel_;
};

}  // namespace

StagePtr converted(StagePtr source, Type from, Type to) {
  if (from == to) return source;
  if (kernels().convert(from, to))
    return std::make_shared<ConvertStage>(std::move(source), from, to);
  const Type between = from == Type::float32 || to == Type::float32 ? Type::float64 : Type::float32;
  return converted(converted(std::move(source), from, between), between, to);
}

}  // namespace tensorwarp
