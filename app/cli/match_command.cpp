#include "app/cli/commands.h"
#include "app/cli/json_output.h"
#include "app/cli/progress_bar.h"
#include "app/cli/shard.h"
#include "physics/analysis/round_rows.h"
#include "physics/core/error.h"
#include "physics/core/text.h"
#include "physics/io/catalogue_file.h"
#include "physics/io/file_bytes.h"
#include "physics/scene/things.h"
#include "physics/scene/validate.h"
#include "resources/catalogues/catalogues.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <iostream>

namespace polhode::cli {
namespace {

using Summary = nlohmann::ordered_json;

/// Follows a study that prints a row for each bout, or else only its summary.
class BoutPrinter {
public:
    BoutPrinter(const MatchOptions& options, std::size_t count, std::ostream& out)
        : out_(out), progress_(!options.summary && &out == &std::cout),
          count_(static_cast<double>(count)) {}

    JobOptions jobs(int threads) const { return {threads, stop_.get_token()}; }

    void finishBout() {
        if (!out_.flush()) {
            stop_.request_stop();
        }
        progress_.show(++finished_ / count_);
    }

private:
    std::ostream& out_;
    ProgressBar progress_;
    std::stop_source stop_;
    double count_;
    double finished_ = 0;
};

Summary summaryOf(const TopRecord& record) {
    const WinRate rate = record.rate();
    return {{"wins", record.wins()},
            {"win_rate", rate.share},
            {"interval", {rate.low, rate.high}},
            {"points", record.points},
            {"finishes", {{"spin", record.spinWins}, {"over", record.overWins}}}};
}

Summary summaryOf(const Match& match, const TournamentSummary& summary) {
    Summary json{{match.firstTo > 0 ? "matches" : "rounds", summary.bouts},
                 {"draws", summary.draws}};
    if (match.firstTo > 0) {
        json["first_to"] = match.firstTo;
    }
    return json;
}

void playMatch(Scene scene, const MatchOptions& options, const Shard& shard, int threads,
               std::ostream& out) {
    std::vector<int> bouts;
    for (const std::size_t job :
         shard.jobsAmong(applyBoutOptions(options.bouts, usualBouts, scene))) {
        bouts.push_back(static_cast<int>(job) + 1);
    }
    CsvWriter csv(out);
    if (!options.summary) {
        writeBoutHeadings(scene, csv);
    }
    std::vector<RoundResult> results;
    {
        BoutPrinter printer(options, bouts.size(), out);
        playTournament(scene, bouts, printer.jobs(threads), [&](Bout bout) {
            if (options.summary) {
                results.insert(results.end(), bout.begin(), bout.end());
            } else {
                writeBout(scene, bout, csv);
            }
            printer.finishBout();
        });
    }
    if (options.summary) {
        const TournamentSummary summary = summarise(scene, results);
        Summary json = summaryOf(*scene.match, summary);
        for (const TopRecord& record : summary.tops) {
            json["tops"][nameOf(scene, record.top)] = summaryOf(record);
        }
        writeJson(json, out);
    }
}

/// The library's tops come first, then the scene's, and then the catalogue's.
void enterTops(const MatchOptions& options, const std::string& output, RoundRobin& plan) {
    const std::string file =
        options.library.empty() ? usualLibraryFile().string() : options.library;
    refuseToReplace("--output", output, {file});
    std::vector<CatalogueEntry> known;
    if (!options.library.empty() || isFile(file)) {
        known = readCatalogueFile(file).tops;
    }
    if (options.tops.empty() && known.size() < 2) {
        throw InputError(file,
                         "it has fewer than two tops; name those that are to play with --top");
    }
    std::vector<std::string> names = options.tops;
    if (names.empty()) {
        std::ranges::transform(known, std::back_inserter(names), &CatalogueEntry::name);
    }
    for (const Top& top : plan.arena.tops) {
        known.push_back({.name = top.name, .top = top});
    }
    std::ranges::copy(builtInCatalogue().tops, std::back_inserter(known));
    for (const std::string& name : names) {
        const auto found = std::ranges::find(known, name, &CatalogueEntry::name);
        if (found == known.end()) {
            std::vector<std::string_view> all(known.size());
            std::ranges::transform(known, all.begin(), &CatalogueEntry::name);
            throw InputError("--top", fmt::format("no top of the library, the scene or the "
                                                  "catalogue is named \"{}\"{}",
                                                  name, didYouMean(name, all)));
        }
        plan.enter(name, found->top);
    }
}

Summary summaryOf(const RoundRobin& plan, const RoundRobinTable& table) {
    Summary json = summaryOf(*plan.arena.match, table.overall);
    for (const std::size_t own : table.ranking()) {
        Summary& top = json["tops"][plan.entrants[own].name] = summaryOf(table.overall.tops[own]);
        for (const std::size_t rival : table.ranking()) {
            if (rival != own) {
                top["against"][plan.entrants[rival].name] = summaryOf(table.against[own][rival]);
            }
        }
    }
    return json;
}

} // namespace

int applyBoutOptions(const BoutOptions& options, int usual, Scene& scene) {
    requireMatch(scene);
    Match& match = *scene.match;
    if (options.rounds > 0 || options.firstTo > 0) {
        match.firstTo = options.firstTo;
        validate(scene);
    }
    if (options.matches > 0 && match.firstTo == 0) {
        throw InputError("--matches", "needs --first-to, or a scene that has match.first_to");
    }
    const int asked = std::max(options.rounds, options.matches);
    return asked > 0 ? asked : usual;
}

void matchCommand(const SceneOptions& source, const MatchOptions& options, std::ostream& out) {
    const Shard shard = parseShard(options.shard);
    withScene(source,
              [&](const Scene& scene) { playMatch(scene, options, shard, source.threads, out); });
}

void roundRobinCommand(const SceneOptions& source, const MatchOptions& options, std::ostream& out) {
    const Shard shard = parseShard(options.shard);
    RoundRobin plan;
    withScene(source, [&](const Scene& scene) {
        plan.arena = scene;
        plan.boutsOfPair = applyBoutOptions(options.bouts, usualBoutsOfPair, plan.arena);
    });
    enterTops(options, source.output, plan);
    if (source.opened) {
        source.opened({.tops = plan.entrants});
    }
    const std::vector<std::size_t> fixtures = shard.jobsAmong(fixtureCountOf(plan));
    CsvWriter csv(out);
    if (!options.summary) {
        writeFixtureHeadings(plan, csv);
    }
    RoundRobinTable table(plan);
    {
        BoutPrinter printer(options, fixtures.size(), out);
        playRoundRobin(plan, fixtures, printer.jobs(source.threads),
                       [&](const Fixture& fixture, Bout bout) {
                           table.add(plan, fixture, bout);
                           if (!options.summary) {
                               writeFixture(plan, fixture, bout, csv);
                           }
                           printer.finishBout();
                       });
    }
    if (options.summary) {
        writeJson(summaryOf(plan, table), out);
    }
}

} // namespace polhode::cli
