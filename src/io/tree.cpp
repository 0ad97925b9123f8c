#include "io/tree.hpp"

#include <utility>

#include "io/guesses/guesses.hpp"

namespace quadrille::io {

std::size_t Tree::extend(std::string_view text) {
  text_.erase(0, handed_over_ - std::exchange(forgotten_, handed_over_));
  return forgotten_ + text_.append(text).size() - text.size();
}

void Tree::open(Node&& container) {
  if (open_.size() > 64) input.fail("this is nested deeper than the limit of 64");
  open_.emplace_back(std::move(container)).children.reserve(9);
}

void Tree::add(Node&& node) {
  open_.back().children.push_back(std::move(node));
  hand_over_if_due();
}

void Tree::close(std::size_t end) {
  open_[open_.size() - 2].children.emplace_back(std::move(open_.back())).end = end;
  open_.pop_back();
  hand_over_if_due();
}

bool Tree::drop_open_value() {
  if (open_.size() > 1 && open_[1].is_long) return false;
  open_.resize(1);
  return true;
}

std::size_t Tree::find_value(std::string_view text) const { return find_json_start(text); }

void Tree::hand_over_if_due() {
  const std::size_t most_bytes = open_.back().is_long ? std::size_t{16} << 10U : std::size_t{1} << 20U;
  const std::size_t end = open_.back().children.back().end;
  if (open_.size() > 1 && end - open_.back().children[0].start <= most_bytes) return;
  hand_over();
  handed_over_ = end;
}

void Tree::hand_over() {
  for (std::size_t level = open_.size() - 1; level != 0; --level) {
    std::vector<Node> gained = std::exchange(open_[level].children, {});
    open_[level].is_long = true;
    open_[level - 1].children.emplace_back(open_[level]).children = std::move(gained);
  }
  read_values(open_[0]);
  open_[0].children.clear();
}

RawRow Tree::row_of(const Node& node) {
  fields_.clear();
  for (const Node& child : node.children) fields_.push_back(text_of(child));
  if (node.kind != Node::object) return {text_of(node), fields_};
  if (!keys_ || !std::ranges::equal(node.children, keys_->names, {}, &Node::key)) {
    keys_ = std::make_shared<Heading>();
    keys_->is_object = true;
    for (const Node& member : node.children) keys_->names.push_back(member.key);
  }
  return {text_of(node), fields_, keys_.get()};
}

}  // namespace quadrille::io
