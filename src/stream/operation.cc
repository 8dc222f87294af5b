#include "stream/operation.h"

#include <algorithm>
#include <atomic>

#include "core/crew.h"
#include "core/shape.h"
#include "stream/stream.h"

namespace tensorwarp {
namespace {

// Waking a thread takes tens of microseconds, so each must get more work than that.
constexpr double kCyclesPerThread = 150'000;
constexpr size_t kPiecesPerThread = 16;
// Other threads cannot reach a store, so sharing a job means holding whole copies of its operands.
// That pays only if there is far more to compute than to copy, and may not bloat the heap.
constexpr double kCyclesPerStagedByte = 0.5;
constexpr uint64_t kMaxStagedBytes = uint64_t{24} << 20;

class Drain final : public Operation {
 public:
  Drain(StagePtr stage, TensorSpec spec) : stage_(std::move(stage)) {
    output = std::move(spec);
    if (!stage_) return;
    // Whole cache lines, so that threads do not share one.
    unit_bytes_ = round_up(kAlignment, stage_->grain);
    units = divide_up(static_cast<size_t>(stage_->size), unit_bytes_);
    cycles = stage_->total_cycles();
    table_bytes = stage_->total_table_bytes();
  }

  std::string describe() const override { return stage_ ? stage_->describe() : "nothing"; }

 private:
  struct Writer final : Worker {
    Writer(const Drain& drain, std::span<const Place> from, Place place, Scratch& scratch)
        : stream(*drain.stage_, {.reach = place.addressable() ? 0 : kBandBytes}, from, scratch),
          to(place),
          unit_bytes(drain.unit_bytes_),
          size(static_cast<size_t>(drain.stage_->size)) {}

    void run(size_t first_unit, size_t end_unit) override {
      const size_t begin = first_unit * unit_bytes;
      stream.write({begin, std::min(end_unit * unit_bytes, size) - begin}, to + begin);
    }

    Stream stream;
    Place to;
    size_t unit_bytes;
    size_t size;
  };

  Worker* start(std::span<const Place> from, Place to, Scratch& scratch) const override {
    return scratch.make<Writer>(*this, from, to, scratch);
  }

  StagePtr stage_;
  size_t unit_bytes_ = 0;
};

}  // namespace

OperationPtr drain(StagePtr stage, TensorSpec output) {
  return std::make_shared<Drain>(std::move(stage), std::move(output));
}

void Operation::run(std::span<const Place> from, Place to, ThreadPool* pool,
                    Scratch& scratch) const {
  if (units == 0) return;
  const auto worthwhile = static_cast<size_t>(std::min(cycles / kCyclesPerThread, 1024.0));
  const size_t seats = pool ? std::min({pool->crew_->threads(), units, worthwhile}) : 1;
  uint64_t staged = to.addressable() ? 0 : bytes_of(output);
  for (size_t i = 0; seats > 1 && i < from.size(); ++i) {
    if (!from[i].addressable()) staged += bytes_of(inputs[i]);
  }
  if (seats <= 1 || staged > kMaxStagedBytes ||
      cycles < kCyclesPerStagedByte * static_cast<double>(staged)) {
    return start(from, to, scratch)->run(0, units);
  }

  std::vector<Place> held(from.begin(), from.end());
  for (size_t i = 0; i < held.size(); ++i) {
    if (from[i].addressable()) continue;
    held[i] = scratch.take(bytes_of(inputs[i]));
    transfer(from[i], bytes_of(inputs[i]), held[i]);
  }
  const Place result = to.addressable() ? to : scratch.take(bytes_of(output));
  run_shared(held, result, *pool->crew_, seats, scratch);
  if (!to.addressable()) transfer(result, bytes_of(output), to);
}

void Operation::run_shared(std::span<const Place> from, Place to, Crew& crew, size_t seats,
                           Scratch& scratch) const {
  std::vector<Worker*> workers(seats);
  for (Worker*& worker : workers) worker = start(from, to, scratch);
  // Each thread goes through a share of its own in order, which lets its streams carry on from one
  // piece to the next. Then it helps with the others'.
  const size_t share = divide_up(units, seats);
  const size_t piece = divide_up(share, kPiecesPerThread);
  std::vector<std::atomic<size_t>> taken(seats);
  crew.share(seats, [&](size_t seat) {
    for (size_t turn = 0; turn < seats; ++turn) {
      const size_t owner = (seat + turn) % seats;
      const size_t end = std::min((owner + 1) * share, units);
      const auto take = [&] { return owner * share + taken[owner].fetch_add(piece); };
      for (size_t first = take(); first < end; first = take()) {
        workers[seat]->run(first, std::min(first + piece, end));
      }
    }
  });
}

}  // namespace tensorwarp
