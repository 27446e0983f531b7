#include "app/manual_page/manual_page.h"

#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

#include <iostream>
#include <sstream>

namespace polhode {

namespace {

std::string inRoff(const std::string& text) {
    std::string escaped = "\\&"; // so that no line reads as a request
    for (const char c : text) {
        escaped += c == '\\' ? "\\e" : c == '-' ? "\\-" : std::string(1, c);
    }
    return escaped + '\n';
}

/// Indented lines are commands, which keep their layout.
std::string paragraphsOf(const std::string& text) {
    std::string roff = ".PP\n";
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        roff += line.empty()            ? ".PP\n"
                : line.starts_with(' ') ? ".EX\n" + inRoff(line) + ".EE\n"
                                        : inRoff(line);
    }
    return roff;
}

std::string synopsisOf(const CLI::App& command, const std::string& name) {
    std::string arguments = command.get_subcommands({}).empty() ? "[OPTIONS]" : "COMMAND [OPTIONS]";
    for (const CLI::Option* option : command.get_options(&CLI::Option::get_positional)) {
        arguments +=
            fmt::format(fmt::runtime(option->get_required() ? " {}" : " [{}]"), option->get_name());
    }
    return ".B " + inRoff(name) + inRoff(arguments);
}

std::string optionsOf(const CLI::App& command) {
    const CLI::App* parent = command.get_parent();
    std::string roff;
    for (const CLI::Option* option : command.get_options()) {
        const bool repeated = parent != nullptr && option == command.get_help_ptr();
        if (!option->get_group().empty() && !repeated) {
            const bool takesValue = option->nonpositional() && option->get_expected_min() > 0;
            const std::string value = takesValue ? ' ' + option->get_type_name() : "";
            roff += ".TP\n.B " + inRoff(option->get_name(option->get_positional(), true) + value) +
                    inRoff(option->get_description());
        }
    }
    const bool inherited = parent != nullptr && command.get_footer() == parent->get_footer();
    return inherited ? roff : roff + paragraphsOf(command.get_footer());
}

std::string manualPageOf(const CLI::App& program, const std::string& version) {
    const std::string& name = program.get_name();
    std::string roff = fmt::format(".TH {} 1 \"\" \"Polhode {}\"\n.SH NAME\n{} \\- {}\n", name,
                                   version, name, program.get_description());
    roff += ".SH SYNOPSIS\n" + synopsisOf(program, name) + ".SH OPTIONS\n" + optionsOf(program);
    const auto commands = program.get_subcommands({});
    roff += commands.empty() ? "" : ".SH COMMANDS\n";
    for (const CLI::App* command : commands) {
        roff += ".SS " + inRoff(command->get_name()) +
                synopsisOf(*command, name + ' ' + command->get_name()) +
                paragraphsOf(command->get_description() + '.') + optionsOf(*command);
    }
    return roff + ".SH SEE ALSO\n.BR " + (name == "polhode" ? "polhode\\-cli" : "polhode") +
           " (1).\nThe whole manual is in the window's Help menu, and in\n"
           ".IR /usr/share/doc/polhode .\n";
}

} // namespace

void addManualPageFlag(CLI::App& program, const std::string& version) {
    const auto print = [&program, version] {
        std::cout << manualPageOf(program, version);
        throw CLI::Success();
    };
    program.add_flag_callback("--manual-page", print)->group("");
}

} // namespace polhode
