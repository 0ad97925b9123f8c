#include "cover/restarts/beliefs.hpp"

#include <cmath>

#include "cover/tuning.hpp"

namespace quadrille::cover {
namespace {

/// These keep every number within the range of a float.
constexpr float kLeastOdds = 1e-20F;
constexpr float kMostOdds = 1e15F;
constexpr float kLeastRivalry = 1e-12F;
constexpr float kMostRivalry = 1e12F;
/// A difference of floats is known only to about this part of the larger.
constexpr float kPrecision = 1e-6F;

}  // namespace

Beliefs::Beliefs(const Columns& columns) : odds_(columns.matrix.option_count(), 1) {
  const Matrix& matrix = columns.matrix;
  std::vector<Columns::Entry> column;
  for (Item item = 0; item < matrix.item_count; ++item) {
    column.assign(columns.of(item).begin(), columns.of(item).end());
    if (!matrix.colours.empty()) std::ranges::stable_sort(column, {}, &Columns::Entry::colour);
    for (const auto [option, colour] : column) {
      messages_.push_back({option, 1});
      if (!matrix.colours.empty()) colours_.push_back(colour);
    }
    rows_.push_back({item, static_cast<std::uint32_t>(messages_.size()),
                     !column.empty() && column.back().colour != kUncoloured});
    scratch_.resize(std::max(scratch_.size(), column.size()));
  }
}

double Beliefs::update(const Residue& residue, int passes) {
  const auto before = static_cast<double>(messages_.size());
  forget_dead_options(residue);
  for (int pass = 0; pass < passes; ++pass) {
    std::uint32_t begin = 0;
    for (const Row row : rows_) {
      const std::span<Message> messages = std::span(messages_).subspan(begin, row.end - begin);
      const Bounds bounds = residue.bounds_of(row.item);
      if (row.is_coloured) {
        tell_of_colours(messages, std::span(colours_).subspan(begin));
      } else if (bounds.upper == 1) {
        tell_of_one_use(messages, bounds.lower == 0);
      } else {
        tell_of_several_uses(messages, bounds);
      }
      begin = row.end;
    }
  }
  const double messages = static_cast<double>(messages_.size()) + (4 * static_cast<double>(rows_.size()));
  return tuning::kWorkAMessage * (before + (passes * messages));
}

void Beliefs::forget_dead_options(const Residue& residue) {
  std::uint32_t kept = 0;
  std::size_t rows_kept = 0;
  for (std::uint32_t next = 0; Row row : rows_) {
    const std::uint32_t first = kept;
    for (; next < row.end; ++next) {
      messages_[kept] = messages_[next];
      if (row.is_coloured) colours_[kept] = colours_[next];
      kept += residue.packed().live[messages_[next].option] ? 1 : 0;
    }
    row.end = kept;
    if (kept != first) rows_[rows_kept++] = row;
  }
  messages_.resize(kept);
  rows_.resize(rows_kept);
}

/// `own` is the option's odds without this item. The message moves only halfway, or it would oscillate.
inline void Beliefs::tell(Message& message, float own, float rivalry) {
  message.rivalry = std::sqrt(message.rivalry * std::min(std::max(rivalry, kLeastRivalry), kMostRivalry));
  odds_[message.option] = std::min(std::max(own / message.rivalry, kLeastOdds), kMostOdds);
}

void Beliefs::tell_of_one_use(std::span<Message> messages, bool is_optional) {
  float sum = is_optional ? 1 : 0;
  for (const Message message : messages) sum += odds_[message.option] * message.rivalry;
  for (Message& message : messages) {
    const float own = odds_[message.option] * message.rivalry;
    tell(message, own, std::max(sum - own, kPrecision * sum));
  }
}

/// The exact message would cost a pass for each use. Instead all options are told the same, which is moved
/// until the expected uses lie within the bounds.
void Beliefs::tell_of_several_uses(std::span<Message> messages, Bounds bounds) {
  float uses = 0;
  for (const Message message : messages) uses += odds_[message.option] / (1 + odds_[message.option]);
  const float old = messages.front().rivalry;
  const float rivalry =
      std::min(std::max(1.0F, old * uses / static_cast<float>(bounds.upper)),
               bounds.lower == 0 ? kMostRivalry : old * uses / static_cast<float>(bounds.lower));
  for (Message& message : messages) tell(message, odds_[message.option] * message.rivalry, rivalry);
}

/// The options of one colour are independent of each other, so the odds of a colour are a product.
void Beliefs::tell_of_colours(std::span<Message> messages, std::span<const Colour> colours) {
  const auto own_of = [&](std::size_t index) {
    return odds_[messages[index].option] * messages[index].rivalry;
  };
  float sum = 1;
  for (std::size_t first = 0, end = 0; first < messages.size(); first = end) {
    float odds = own_of(end++);
    for (; end < messages.size() && colours[end] == colours[first] && colours[end] != kUncoloured; ++end)
      odds = std::min(odds + ((1 + odds) * std::min(own_of(end), kMostOdds)), kMostOdds);
    std::fill(&scratch_[first], &scratch_[first] + (end - first), odds);
    sum += odds;
  }
  for (std::size_t index = 0; index < messages.size(); ++index) {
    const float own = own_of(index);
    const float others = std::max(sum - 1 - scratch_[index], kPrecision * scratch_[index]);
    tell(messages[index], own, 1 + (others * ((1 + own) / (1 + scratch_[index]))));
  }
}

}  // namespace quadrille::cover
