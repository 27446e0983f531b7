#include "app/cli/commands.h"
#include "resources/examples/examples.h"

#include <ostream>

namespace polhode::cli {

void examplesCommand(std::ostream& out) {
    for (const Example& example : examples()) {
        out << example.name << '\t' << example.title << '\n';
    }
}

} // namespace polhode::cli
