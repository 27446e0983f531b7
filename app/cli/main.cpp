#include "app/cli/calibrate_command.h"
#include "app/cli/commands.h"
#include "app/cli/fit_command.h"
#include "app/cli/merge_command.h"
#include "app/cli/receipt.h"
#include "app/cli/sweep_command.h"
#include "app/cli/video_commands.h"
#include "app/manual_page/manual_page.h"
#include "physics/core/error.h"
#include "physics/core/limits.h"
#include "physics/io/atomic_file.h"
#include "physics/io/file_bytes.h"
#include "physics/io/scene_schema.h"

#include <CLI/CLI.hpp>

#include <filesystem>
#include <limits>
#include <ostream>

namespace polhode::cli {
namespace {

enum ExitCode { Done = 0, Failed = 1, BadInput = 2 };

constexpr const char* usageExamples = R"(Examples:
  polhode-cli examples
  polhode-cli run example:spin-decay --duration 60 --output decay.csv
  polhode-cli run top.polhode --set "red.spin=9000 rpm" --channels red.spin,red.tilt
  polhode-cli match battle.polhode --rounds 1000 --summary
  polhode-cli match battle.polhode --rounds 1000 --shard 2/4 --output part2.csv
  polhode-cli match battle.polhode --first-to 4 --matches 50 --summary
  polhode-cli round-robin battle.polhode --top Saturday --top Kestrel --top Magpie --summary
  polhode-cli merge part*.csv --output whole.csv
  polhode-cli run battle.polhode --round 17 --channels red.spin,blue.spin,world.hits
  polhode-cli fit tachometer.csv --unit rpm --from 2
  polhode-cli spin top.mov --disc 0:960,540,180 --fps 240 --output decay.csv
  polhode-cli track throw.mp4 --at 12:131,208 --size 21
  polhode-cli calibrate top.polhode tachometer.csv --channel red.spin --vary red.layer.spin_drag
  polhode-cli sweep top.polhode --vary red.disc.mass=10..30g:5 --measure final:red.spin
  polhode-cli bench example:flag --duration 5 --threads 1
  polhode-cli check top.polhode
  polhode-cli pack top.polhode --output to-mail.polhode
  polhode-cli channels top.polhode
  polhode-cli schema --output polhode.schema.json

Exit status: 0 when done, 2 for bad usage or input, 1 for any other failure.)";

constexpr std::size_t anyCount = std::numeric_limits<int>::max();

/// Adds an integer option. CLI11's own parser would read 010 as octal.
CLI::Option* addCount(CLI::App& command, const std::string& name, int& count, std::size_t least,
                      std::size_t most, const std::string& summary) {
    const auto read = [=, &count](const std::string& text) {
        count = static_cast<int>(countOf(name, text, least, most));
    };
    return command.add_option_function<std::string>(name, read, summary)->type_name("N");
}

class CommandLine {
public:
    CommandLine() {
        app_.set_version_flag("--version", "polhode-cli " POLHODE_VERSION);
        addManualPageFlag(app_, POLHODE_VERSION);
        app_.footer(usageExamples);
        app_.require_subcommand(0, 1);

        CLI::App* run =
            addSceneCommand("run", "Simulate a scene and print its channels as CSV",
                            [this](std::ostream& out) { runCommand(scene_, run_, out); });
        run->add_option("--duration", run_.duration, "Time to simulate (default 10 s)")
            ->type_name("S");
        run->add_option("--rate", run_.rate, "Rows for each second (default 100)")->type_name("HZ");
        run->add_option("--channels", run_.channels, "What to print (default: the scene's charts)")
            ->type_name("A,B")
            ->allow_extra_args(false);
        addCount(*run, "--round", run_.round, 0, anyCount,
                 "Launch as in this round of the match (default 0: as written)")
            ->type_name("K");
        addBattleCommands();
        addFitOptions(*addCommand("fit",
                                  "Fit a curve to a table of measurements and print it as JSON",
                                  [this](std::ostream& out) { fitCommand(fit_, out); }),
                      fit_);
        addSpinOptions(*addCommand("spin", "Read the spin of a disc in a video and print it as CSV",
                                   [this](std::ostream& out) { spinCommand(video_, out); }),
                       video_);
        addTrackOptions(*addCommand("track", "Follow a thing in a video and print its path as CSV",
                                    [this](std::ostream& out) { trackCommand(video_, out); }),
                        video_);
        addCalibrateOptions(
            *addSceneCommand(
                "calibrate", "Tune a scene until a channel follows a table of measurements",
                [this](std::ostream& out) { calibrateCommand(scene_, calibrate_, out); }),
            calibrate_);
        CLI::App* sweep = addSceneCommand(
            "sweep", "Run a scene over ranges of its properties and print measures as CSV",
            [this](std::ostream& out) { sweepCommand(scene_, sweep_, match_.bouts, out); });
        addSweepOptions(*sweep, sweep_);
        addBoutOptions(*sweep, "for each win rate (default 100)");
        addSceneCommand("bench",
                        "Time the stepping of a scene, with sleep off, and print it as JSON",
                        [this](std::ostream& out) { benchCommand(scene_, run_.duration, out); })
            ->add_option("--duration", run_.duration, "Time to simulate (default 10 s)")
            ->type_name("S");
        addSceneCommand("check", "Validate a scene, and warn of bodies inside each other",
                        [this](std::ostream& out) { checkCommand(scene_, out); });
        addSceneCommand("channels", "List a scene's channels, with their units and meanings",
                        [this](std::ostream& out) { channelsCommand(scene_, out); });
        addSceneCommand("pack", "Print a scene with its models and textures packed into it",
                        [this](std::ostream& out) { packCommand(scene_, out); });
        addCommand("merge", "Join the parts that a study's shards wrote, in the order of the whole",
                   [this](std::ostream& out) { mergeCommand(parts_, out); })
            ->add_option("PART", parts_, "Every part, in any order")
            ->required();
        addCommand("examples", "List the built-in scenes", examplesCommand);
        addCommand("schema", "Print the JSON Schema of scene files",
                   [](std::ostream& out) { out << formatSceneSchema(); });
    }

    void execute(int argc, char** argv) {
        try {
            app_.parse(argc, argv);
            if (app_.get_subcommands().empty()) {
                throw CLI::RequiredError("A command");
            }
        } catch (const CLI::Success& helpOrVersion) {
            withOutput({}, [&](std::ostream& out) { app_.exit(helpOrVersion, out); });
        } catch (const CLI::ParseError& error) {
            throw InputError("polhode-cli", std::string(error.what()) + " (see --help)");
        }
    }

private:
    using Action = std::function<void(std::ostream&)>;

    CLI::App* addCommand(const std::string& name, const std::string& summary,
                         const Action& action) {
        CLI::App* command = app_.add_subcommand(name, summary);
        command
            ->add_option("-o,--output", scene_.output, "Write the result to this file, atomically")
            ->type_name("FILE");
        return command->callback([this, command, action] { perform(*command, action); });
    }

    void perform(const CLI::App& command, const Action& action) {
        const std::string& output = scene_.output;
        std::vector<std::string> inputs = parts_;
        std::ranges::transform(parts_, std::back_inserter(inputs), receiptOf);
        inputs.insert(inputs.end(),
                      {scene_.source, fit_.data.file, calibrate_.data.file, video_.file});
        refuseToReplace("--output", output, inputs);
        if (!isStandardOutput(output) && !calibrate_.save.empty() &&
            std::filesystem::weakly_canonical(std::filesystem::absolute(output)) ==
                std::filesystem::weakly_canonical(std::filesystem::absolute(calibrate_.save))) {
            throw InputError("--save", "it names the same file as --output");
        }
        const CLI::Option* shard = command.get_option_no_throw("--shard");
        if (shard == nullptr || shard->empty() || match_.summary || isStandardOutput(output)) {
            withOutput(output, action);
        } else {
            performShard(command, action, parseShard(shard->as<std::string>()));
        }
    }

    void performShard(const CLI::App& command, const Action& action, const Shard& shard) {
        std::vector<std::string> options{command.get_name(), sweep_.duration, sweep_.from};
        for (const int count : {match_.bouts.rounds, match_.bouts.matches, match_.bouts.firstTo}) {
            options.push_back(std::to_string(count));
        }
        options.insert(options.end(), sweep_.columns.begin(), sweep_.columns.end());
        options.insert(options.end(), sweep_.axes.begin(), sweep_.axes.end());
        options.insert(options.end(), sweep_.measures.begin(), sweep_.measures.end());
        Receipt receipt{shard};
        scene_.opened = [&](const Scene& scene) {
            receipt.study += digestOfStudy(scene, scene_.source, options);
        };
        withdrawReceipt(scene_.output);
        withOutput(scene_.output, action);
        if (isFile(scene_.output)) {
            writeReceipt(scene_.output, receipt);
        }
    }

    CLI::App* addSceneCommand(const std::string& name, const std::string& summary,
                              const Action& action) {
        CLI::App* command = addCommand(name, summary, action);
        command->add_option("SCENE", scene_.source, "A scene file, or example:NAME")->required();
        command
            ->add_option("--set", scene_.settings, "Change a property; repeatable, units allowed")
            ->type_name("PATH=VALUE")
            ->allow_extra_args(false);
        addCount(*command, "--threads", scene_.threads, 1, anyCount,
                 "Use at most N threads; results are the same");
        return command;
    }

    void addBoutOptions(CLI::App& command, const std::string& purpose) {
        CLI::Option* rounds = addCount(command, "--rounds", match_.bouts.rounds, 1, mostMatchRounds,
                                       "Play rounds 1 to N " + purpose);
        addCount(command, "--first-to", match_.bouts.firstTo, 1, anyCount,
                 "Play matches that N points win, in place of single rounds")
            ->excludes(rounds);
        addCount(command, "--matches", match_.bouts.matches, 1, mostMatches,
                 "Play N such matches " + purpose)
            ->excludes(rounds);
    }

    void addBattleCommands() {
        CLI::App* match =
            addSceneCommand("match", "Play rounds of a scene's match and print the results as CSV",
                            [this](std::ostream& out) { matchCommand(scene_, match_, out); });
        addBoutOptions(*match, "in all (default 100)");
        CLI::App* robin = addSceneCommand(
            "round-robin", "Play tops against each other in a scene's match, and print it as CSV",
            [this](std::ostream& out) { roundRobinCommand(scene_, match_, out); });
        robin
            ->add_option("--top", match_.tops,
                         "Of the library, the scene or the catalogue; repeatable (default: all of "
                         "the library)")
            ->type_name("NAME")
            ->allow_extra_args(false);
        robin->add_option("--library", match_.library, "In place of the workshop's library")
            ->type_name("FILE");
        addBoutOptions(*robin, "for each pair (default 20)");
        for (CLI::App* command : {match, robin}) {
            command->add_flag("--summary", match_.summary,
                              "Print each top's wins and points as JSON");
            command->add_option("--shard", match_.shard, "Play only every Nth row, from row I on")
                ->type_name("I/N");
        }
    }

    CLI::App app_{"Polhode's physics, with no display.", "polhode-cli"};
    std::vector<std::string> parts_;
    SceneOptions scene_;
    RunOptions run_;
    MatchOptions match_;
    FitOptions fit_;
    VideoOptions video_;
    CalibrateOptions calibrate_;
    SweepOptions sweep_;
};

} // namespace
} // namespace polhode::cli

int main(int argc, char** argv) {
    namespace cli = polhode::cli;
    polhode::removeTemporariesOnSignals();
    try {
        cli::CommandLine().execute(argc, argv);
        return cli::Done;
    } catch (const polhode::InputError& error) {
        cli::report(error.what());
        return cli::BadInput;
    } catch (const std::exception& error) {
        cli::report(error.what());
        return cli::Failed;
    }
}
