// Usage: polhode-balance CATALOGUE [ROUNDS]
// Prints each top's solo spin time, and its wins in ROUNDS rounds against each of the others.
// Fails if one top has the better of all the rest.
#include "physics/io/catalogue_file.h"
#include "physics/run/battle/rounds.h"
#include "tests/support/duels.h"

#include <fmt/format.h>

#include <cstdlib>
#include <stdexcept>

namespace polhode::test {
namespace {

constexpr int usualRounds = 20;

/// How often the row's top beat the column's.
Eigen::MatrixXi roundRobin(const std::vector<CatalogueEntry>& tops, int rounds) {
    Eigen::MatrixXi wins = Eigen::MatrixXi::Zero(std::ssize(tops), std::ssize(tops));
    for (int a = 0; a < wins.rows(); ++a) {
        for (int b = a + 1; b < wins.rows(); ++b) {
            const Scene duel = duelOf(tops[a], tops[b]);
            for (int round = 1; round <= rounds; ++round) {
                const std::optional<Id> winner = playRound(duel, round).value_or(Verdict{}).winner;
                wins(a, b) += winner == duel.tops[0].id ? 1 : 0;
                wins(b, a) += winner == duel.tops[1].id ? 1 : 0;
            }
        }
    }
    return wins;
}

bool reportBalance(const std::vector<CatalogueEntry>& tops, int rounds) {
    const Eigen::MatrixXi wins = roundRobin(tops, rounds);
    std::string rule = "|---|---|---|";
    fmt::print("| top | mass (g) | alone (s) |");
    for (const CatalogueEntry& entry : tops) {
        fmt::print(" {} |", entry.name);
        rule += "---|";
    }
    fmt::print("\n{}\n", rule);
    bool balanced = true;
    for (int a = 0; a < wins.rows(); ++a) {
        fmt::print("| {} | {:.0f} | {:.0f} |", tops[a].name, 1e3 * massProperties(tops[a].top).mass,
                   soloTime(tops[a]));
        int beaten = 0;
        for (int b = 0; b < wins.rows(); ++b) {
            fmt::print(" {} |", a == b ? "" : std::to_string(wins(a, b)));
            beaten += wins(a, b) > wins(b, a) ? 1 : 0;
        }
        fmt::print("\n");
        balanced = balanced && beaten < wins.rows() - 1;
    }
    return balanced;
}

} // namespace
} // namespace polhode::test

int main(int count, char** arguments) try {
    using namespace polhode::test;
    if (count < 2) {
        throw std::invalid_argument("usage: polhode-balance CATALOGUE [ROUNDS]");
    }
    const polhode::Catalogue catalogue = polhode::readCatalogueFile(arguments[1]);
    const int rounds = count > 2 ? std::stoi(arguments[2]) : usualRounds;
    return reportBalance(catalogue.tops, rounds) ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return EXIT_FAILURE;
}
