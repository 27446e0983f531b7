#include "app/cli/commands.h"
#include "app/cli/progress_bar.h"
#include "app/cli/shard.h"
#include "physics/analysis/round_rows.h"
#include "physics/scene/things.h"

#include <nlohmann/json.hpp>

#include <iostream>

namespace polhode::cli {
namespace {

void writeMatchSummary(const Scene& scene, const TournamentSummary& summary, std::ostream& out) {
    nlohmann::ordered_json json{{"rounds", summary.rounds}, {"draws", summary.draws}};
    for (const TopRecord& record : summary.tops) {
        json["tops"][nameOf(scene, record.top)] = {
            {"wins", record.wins()},
            {"win_rate", record.winRate},
            {"interval", {record.low, record.high}},
            {"points", record.points},
            {"finishes", {{"spin", record.spinWins}, {"over", record.overWins}}}};
    }
    out << json.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) << '\n';
}

void playMatch(const Scene& scene, const std::vector<int>& rounds, int threads, bool asSummary,
               std::ostream& out) {
    requireMatch(scene);
    CsvWriter csv(out);
    if (!asSummary) {
        writeRoundHeadings(csv);
    }
    std::vector<RoundResult> results;
    std::stop_source stop;
    {
        ProgressBar progress(!asSummary && &out == &std::cout);
        playTournament(scene, rounds, {threads, stop.get_token()}, [&](const RoundResult& result) {
            results.push_back(result);
            if (!asSummary) {
                writeRound(scene, result, csv);
            }
            if (!out.flush()) {
                stop.request_stop();
            }
            progress.show(static_cast<double>(results.size()) / static_cast<double>(rounds.size()));
        });
    }
    if (asSummary) {
        writeMatchSummary(scene, summarise(scene, results), out);
    }
}

} // namespace

void matchCommand(const SceneOptions& source, const MatchOptions& options, std::ostream& out) {
    std::vector<int> rounds;
    for (const std::size_t job : parseShard(options.shard).jobsAmong(options.rounds)) {
        rounds.push_back(static_cast<int>(job) + 1);
    }
    withScene(source, [&](const Scene& scene) {
        playMatch(scene, rounds, source.threads, options.summary, out);
    });
}

} // namespace polhode::cli
