#include <iostream>

#include "experiments/laboratory.hpp"

int main() try {
  const auto result = forsmith::Laboratory().run({.scheme = "slh-dsa-shake-128f:h=6", .attack = "grind"});
  std::cout << result.forgeries.size() << " forgery after " << result.queries << " queries\n";
  return result.forgeries.size() == 1 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
