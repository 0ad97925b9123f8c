// A strategy in words, for the pages.
#pragma once

#include <string>

namespace quadrille::run {

/// The engine's idea, and what each modifier changes. Throws Unsupported if there is no such strategy.
std::string describe_strategy(const std::string& name);

}  // namespace quadrille::run
