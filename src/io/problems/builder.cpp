#include "io/problems/builder.hpp"

#include <fmt/format.h>

#include <charconv>
#include <utility>

namespace quadrille::io {
namespace {

constexpr std::size_t kMaxItems = 1'000'000;
constexpr std::size_t kMaxOptions = 10'000'000;
constexpr std::size_t kMaxUses = 30'000'000;
constexpr std::size_t kMaxTextBytes = std::size_t{512} << 20U;
constexpr std::size_t kMaxWarnings = 20;
constexpr int kMaxDecimals = 6;
constexpr std::int64_t kMaxCostSum = std::int64_t{1} << 62U;

}  // namespace

void ProblemBuilder::add_item(const ItemRule& rule) {
  if (!items_.emplace(names_.emplace_back(rule.name), item_count()).second)
    fail("item " + quote(rule.name) + " is named twice");
  require_within(items_.size(), kMaxItems, "items");
  rule.primary ? file_.problem.add_primary(rule.name, rule.lower, rule.upper)
               : file_.problem.add_secondary(rule.name);
  last_use_.push_back(0);
  item_line_ = line();
}

void ProblemBuilder::add_numbered_items(std::size_t count) {
  require_within(count, kMaxItems, "items");
  for (std::size_t number = 1; number <= count; ++number) add_item({std::to_string(number)});
}

std::optional<Item> ProblemBuilder::find_item(std::string_view name) const {
  const auto found = items_.find(name);
  return found == items_.end() ? std::nullopt : std::optional(found->second);
}

void ProblemBuilder::use(Item item, std::string_view colour) {
  const auto rule = [&]() -> const ItemRule& { return file_.problem.items()[item]; };
  if (std::exchange(last_use_[item], option_count_ + 1) == option_count_ + 1)
    fail("item " + quote(rule().name) + " is repeated in this option");
  uses_.emplace_back(item);
  if (colour.empty()) return;
  if (rule().primary) fail("primary item " + quote(rule().name) + " cannot have a colour");
  auto found = colours_.find(colour);
  if (found == colours_.end())
    found = colours_.emplace(names_.emplace_back(colour), colours_.size() + 1).first;
  uses_.back().colour = found->second;
  require_within(colours_.size(), kMaxItems, "colours");
}

void ProblemBuilder::use_named(std::string_view name) {
  const std::optional<Item> item = find_item(name);
  if (!item) add_item({std::string(name)});
  use(item.value_or(item_count() - 1));
}

void ProblemBuilder::add_cost(std::string_view number) {
  const bool is_negative = number.starts_with('-');
  std::optional<Decimal> cost = parse_decimal(number.substr(is_negative || number.starts_with('+') ? 1 : 0));
  if (!cost) fail("the cost " + quote(number) + " is no number, such as 12 or -0.25");
  if (-cost->exponent > kMaxDecimals) fail("the cost " + quote(number) + " has more than six decimals");
  const auto refuse = [&] {
    fail("the costs are too large: in units of their last decimal, they sum past 2^62");
  };
  for (; file_.cost_decimals < -cost->exponent; ++file_.cost_decimals) {
    if (cost_sum_ > kMaxCostSum / 10) refuse();
    cost_sum_ *= 10;
    if (cost_) *cost_ *= 10;
    for (std::int64_t& earlier : file_.costs) earlier *= 10;
  }
  const std::string& digits = cost->digits.append(cost->exponent + file_.cost_decimals, '0');
  std::int64_t units = 0;
  const std::errc error = std::from_chars(digits.data(), digits.data() + digits.size(), units).ec;
  if (error != std::errc() || units > kMaxCostSum - cost_sum_) refuse();
  cost_sum_ += units;
  cost_ = cost_.value_or(0) + (is_negative ? -units : units);
}

void ProblemBuilder::end_option(std::string_view text, std::string_view name) {
  const std::span<const ItemRule> items = file_.problem.items();
  if (std::ranges::any_of(uses_, [&](Use use) { return items[use.item].primary; })) {
    const Option option = file_.problem.add_option(uses_);
    file_.text_starts.push_back(file_.option_text.append(name.empty() ? text : name).append("\n").size());
    file_.is_named.push_back(!name.empty());
    if (cost_ || !file_.costs.empty()) {
      file_.costs.resize(option);
      file_.costs.push_back(cost_.value_or(0));
    }
  } else {
    warn("this option has no primary item, and is dropped");
    file_.dropped_before.push_back(file_.problem.option_count());
  }
  require_within(++option_count_, kMaxOptions, "options");
  require_within(use_count_ += uses_.size(), kMaxUses, "uses of items");
  require_within(file_.option_text.size(), kMaxTextBytes, "bytes of options");
  uses_.clear();
  cost_.reset();
}

std::string ProblemBuilder::as_names(std::string_view text) const {
  if (!is_ascii(text) && !is_utf8(text)) input_.fail(kNotUtf8, line());
  return with_plain_spaces(std::string(text));
}

void ProblemBuilder::warn(std::string_view text) {
  if (++warning_count_ > kMaxWarnings) return;
  file_.warnings.push_back(fmt::format("{}:{}: {}", input_.name(), line(), text));
}

CoverFile ProblemBuilder::finish() {
  set_line(item_line_);
  for (std::size_t item = 0; const ItemRule& rule : file_.problem.items()) {
    if (last_use_[item++] == 0 && rule.lower != 0)
      warn("primary item " + quote(rule.name) + " is in no option, so there is no solution");
  }
  if (warning_count_ > kMaxWarnings)
    file_.warnings.push_back(
        fmt::format("{}: {} more warnings", input_.name(), warning_count_ - kMaxWarnings));
  // Several costs of one option may have summed to fewer decimals than each has.
  const auto is_round = [](std::int64_t cost) { return cost % 10 == 0; };
  for (; file_.cost_decimals > 0 && std::ranges::all_of(file_.costs, is_round); --file_.cost_decimals) {
    for (std::int64_t& cost : file_.costs) cost /= 10;
  }
  return std::move(file_);
}

void ProblemBuilder::require_within(std::size_t count, std::size_t limit, std::string_view what) const {
  if (count > limit) fail(fmt::format("the problem has more than the limit of {} {}", limit, what));
}

char spelled_entry(std::string_view field) {
  const std::string ascii(trim(to_ascii(field.substr(0, 64))));
  if (ascii.empty()) return ' ';
  std::string word = is_letter(ascii[0]) ? folded(ascii) : ascii;
  const std::optional<Decimal> number =
      ascii.find_first_of(".eE") != kNowhere ? parse_decimal(ascii) : std::nullopt;
  if (number && number->exponent == 0) word = number->digits;
  if (word == "1" || word == "true") return '1';
  return word == "0" || word == "false" ? '0' : kNoEntry;
}

std::string matrix_entries(std::span<const std::string_view> fields) {
  std::string row;
  for (const std::string_view field : fields) row += matrix_entry(field);
  return row;
}

std::string_view take_word(std::string_view& text) {
  const auto start = std::ranges::find_if_not(text, is_space);
  const auto end = std::find_if(start, text.end(), is_space);
  text = {end, text.end()};
  return {start, end};
}

}  // namespace quadrille::io
