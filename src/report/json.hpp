// nlohmann/json is slow to compile, so only the source files that write JSON include this.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

namespace quadrille::report {

using Json = nlohmann::ordered_json;

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

/// File names need not be UTF-8, so bad bytes are replaced rather than refused.
inline std::string dump(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace quadrille::report
