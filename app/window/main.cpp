#include "app/manual_page/manual_page.h"
#include "app/window/display.h"
#include "physics/core/error.h"
#include "physics/core/quantity.h"
#include "physics/io/atomic_file.h"
#include "physics/io/scene_assets.h"
#include "physics/run/battle/rounds.h"
#include "resources/examples/examples.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/shell/appearance/theme.h"
#include "ui/shell/export/studio.h"
#include "ui/shell/files/recovery.h"
#include "ui/shell/main_window.h"
#include "ui/view/scene_view.h"

#include <CLI/CLI.hpp>
#include <QApplication>
#include <QBuffer>
#include <QSettings>
#include <QStandardPaths>
#include <QWindow>

#include <clocale>
#include <cmath>
#include <exception>
#include <iostream>
#include <optional>
#include <stdexcept>
#include <string>

namespace polhode {

namespace {

constexpr int exitFailed = 1;
constexpr int exitBadInput = 2;

struct Options {
    std::optional<std::string> scene;
    int round = 0;
    std::optional<double> at;
    std::optional<std::string> screenshot;
    std::optional<ui::MoviePlan> movie;
    bool presents = false;

    std::string source() const { return scene.value_or("example:spin-decay"); }
};

/// Gives `--movie`. The plan is filled in as the options are parsed.
CLI::Option* addMovieOptions(CLI::App& parser, ui::MoviePlan& plan) {
    CLI::Option* movie =
        parser
            .add_option_function<std::string>(
                "--movie",
                [&plan](const std::string& file) { plan.file = QString::fromStdString(file); },
                "Film the view as MP4 or GIF, and quit")
            ->type_name("FILE.mp4");
    const auto addTime = [&](const char* name, double& time, const char* help) {
        return parser
            .add_option_function<std::string>(
                name,
                [name, &time](const std::string& text) {
                    try {
                        time = parseQuantity(text, siUnit(Dimension::Time));
                    } catch (const InputError& error) {
                        throw error.within(name);
                    }
                },
                help)
            ->type_name("SECONDS")
            ->needs(movie);
    };
    addTime("--from", plan.from, "Where the movie starts (default 0)");
    movie->needs(addTime("--until", plan.until, "Where the movie ends"));
    parser.add_option("--fps", plan.framesPerSecond, "Its frames a second (default 30)")
        ->type_name("N")
        ->needs(movie);
    parser.add_option("--slow", plan.slowMotion, "Slow it by this factor")
        ->type_name("X")
        ->needs(movie);
    parser
        .add_option_function<std::array<int, 2>>(
            "--size",
            [&plan](const std::array<int, 2>& size) { plan.picture.size = {size[0], size[1]}; },
            "Its pixels (default 1280x720)")
        ->delimiter('x')
        ->type_name("WxH")
        ->needs(movie);
    parser.add_flag("--charts", plan.picture.withCharts, "Film the charts too")->needs(movie);
    return movie;
}

/// Empty after `--help` or `--version`. Throws `InputError`.
std::optional<Options> parseOptions(int argc, char** argv) {
    Options options;
    CLI::App parser("Polhode, a desktop physics laboratory.", "polhode");
    parser.add_option("SCENE", options.scene, "A scene file or example:NAME, opened paused");
    parser.add_option("--round", options.round, "Open at this round of the scene's match")
        ->type_name("K");
    parser.add_option("--at", options.at, "Run this far, and pause")->type_name("SECONDS");
    parser.add_option("--screenshot", options.screenshot, "Save the whole window, and quit")
        ->type_name("FILE.png");
    parser.add_flag("--present", options.presents, "Start in presentation, as F5 does");
    ui::MoviePlan movie;
    const CLI::Option* films =
        addMovieOptions(parser, movie)->excludes("--screenshot")->excludes("--at");
    parser.set_version_flag("--version", "polhode " POLHODE_VERSION);
    addManualPageFlag(parser, POLHODE_VERSION);
    parser.footer("Examples:\n"
                  "  polhode                  the spin-decay example, running\n"
                  "  polhode mine.polhode\n"
                  "  polhode battle.polhode --round 17\n"
                  "  polhode example:spin-decay --at 20 --screenshot decay.png\n"
                  "  polhode example:newtons-cradle --movie cradle.mp4 --until 3 --slow 4");
    try {
        parser.parse(argc, argv);
    } catch (const CLI::Success& request) {
        parser.exit(request);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw InputError("", error.what());
    }
    if (options.at && (!std::isfinite(*options.at) || *options.at < 0)) {
        throw InputError("--at", "must be a time of 0 s or more");
    }
    if (films->count() > 0) {
        try {
            movie.check();
        } catch (const InputError& error) {
            throw error.within("--movie");
        }
        options.movie = movie;
    }
    if (options.round < 0) {
        throw InputError("--round", "must be 0 or more");
    }
    return options;
}

void saveScreenshot(ui::MainWindow& window, ui::Run& run, const Options& options) {
    AtomicFile file(*options.screenshot);
    std::string failure;
    const QObject listener;
    QObject::connect(&run, &ui::Run::failed, &listener,
                     [&](const QString& reason) { failure = reason.toStdString(); });
    run.runTo(options.at.value_or(0));
    while (!run.isIdle()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    if (!failure.empty()) {
        throw std::runtime_error(failure);
    }
    QBuffer png;
    window.screenshot().save(&png, "PNG");
    file.stream().write(png.data().constData(), png.size());
    file.commit();
}

/// Reads and writes nothing of the user's: no settings, and no recovery copies.
int takePictures(const Options& options) {
    ui::Document document;
    ui::MainWindow window(document);
    window.load(QString::fromStdString(options.source()));
    document.run().setRound(options.round);
    window.show();
    while (!window.windowHandle()->isExposed()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    if (options.presents) {
        window.present();
    }
    if (options.movie) {
        ui::Studio(document, window.view(), window.charts(), options.movie->picture)
            .film(*options.movie, [](double) { return true; });
    } else {
        saveScreenshot(window, document.run(), options);
    }
    return 0;
}

int serveUser(const Options& options) {
    QSettings settings;
    ui::Document document;
    ui::Recovery recovery(
        document, QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recovery");
    ui::MainWindow window(document, &settings);
    window.load(QString::fromStdString(options.source()));
    document.run().setRound(options.round);
    window.offerRecovery(recovery);
    window.show();
    if (options.presents) {
        window.present();
    } else if (!options.scene) {
        window.offerExamples();
    }
    if (options.at) {
        document.run().runTo(*options.at);
    } else if (!options.scene) {
        document.run().play();
    }
    const int status = QApplication::exec();
    if (window.isHidden()) { // it closed, so the user has answered for any unsaved work
        recovery.forget();
    }
    return status;
}

int runWindow(const Options& options, char** argv) {
    // A bad file is reported before any window opens, and with no display too.
    const Scene scene = openScene(options.source());
    try {
        sceneOfRound(scene, options.round);
        if (options.screenshot || options.movie) {
            requireModels(scene);
        }
    } catch (const InputError& error) {
        throw error.within(options.source());
    }
    const std::unique_ptr<QApplication> application = connectToDisplay(argv);
    std::setlocale(LC_NUMERIC, "C");
    QApplication::setApplicationVersion(POLHODE_VERSION);
    QApplication::setDesktopFileName("polhode"); // by which Wayland finds the icon
    ui::applyTheme();

    return options.screenshot || options.movie ? takePictures(options) : serveUser(options);
}

} // namespace

} // namespace polhode

int main(int argc, char** argv) {
    polhode::ui::drawWithoutDelay();
    polhode::removeTemporariesOnSignals();
    try {
        const auto options = polhode::parseOptions(argc, argv);
        return options ? polhode::runWindow(*options, argv) : 0;
    } catch (const polhode::InputError& error) {
        std::cerr << "polhode: " << error.what() << '\n';
        return polhode::exitBadInput;
    } catch (const std::exception& error) {
        std::cerr << "polhode: " << error.what() << '\n';
        return polhode::exitFailed;
    }
}
