// Arithmetic on counts. Boost.Multiprecision is slow to compile, so only source files include this.
#pragma once

#include <boost/multiprecision/cpp_int.hpp>

#include "quadrille/count.hpp"

namespace quadrille {

using Big =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

inline Count to_count(const Big& value) { return Count::parse(value.str()); }

}  // namespace quadrille
