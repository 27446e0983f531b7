// Prints what a frame of the charts costs: panning and zooming a measurement of a million rows, and
// redrawing three live charts after ten minutes of a run. It needs a display.
#include "tests/support/processor_time.h"
#include "ui/charts/chart.h"
#include "ui/charts/chart_panel.h"
#include "ui/charts/chart_plan.h"
#include "ui/document/document.h"
#include "ui/document/run.h"

#include <QApplication>
#include <fmt/format.h>

#include <cmath>
#include <cstdio>
#include <exception>
#include <random>

namespace {

using namespace polhode;

template <class Change>
void timeFrames(std::string_view name, int frames, Change change) {
    double worst = 0;
    const double start = test::processorSeconds();
    for (int frame = 0; frame < frames; ++frame) {
        const double before = test::processorSeconds();
        change(frame);
        QApplication::processEvents();
        worst = std::max(worst, test::processorSeconds() - before);
    }
    fmt::print("{:<44} {:>9.1f} {:>10.1f}\n", name,
               1000 * (test::processorSeconds() - start) / frames, 1000 * worst);
}

Scene tumblingBricks() {
    Scene scene;
    scene.world.gravity = Vec3::Zero();
    for (unsigned index = 0; index < 3; ++index) {
        scene.bodies.push_back({.id = Id{2 + index},
                                .name = fmt::format("brick {}", index),
                                .shape = Box{{0.2, 0.1, 0.05}},
                                .pose = {.position = {1.0 * index, 0, 0}},
                                .rigidbody = Rigidbody{.angularVelocity = {1, 2.0 + index, 1}}});
    }
    return scene;
}

void runBenchmarks() {
    ui::Document document;
    document.load(tumblingBricks());
    ui::ChartPanel panel(document);
    panel.resize(1280, 200);
    panel.show();
    document.run().runTo(600);
    while (!document.run().isIdle() || !panel.isUpToDate()) {
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    fmt::print("{:<44} {:>9} {:>10}\n", "CPU time of a frame", "mean (ms)", "worst (ms)");
    const auto refresh = [&](int) { std::ranges::for_each(panel.charts(), &ui::Chart::refresh); };
    timeFrames("three live charts, ten minutes", 60, refresh);

    ui::Measurement measurement{"tachometer", {}, Dimension::AngularSpeed};
    std::mt19937 random(1);
    std::normal_distribution noise(0.0, 10.0);
    for (int row = 0; row < 1'000'000; ++row) {
        measurement.data.add(6e-4 * row, 900 * std::exp(-3e-6 * row) + noise(random));
    }
    timeFrames("a million rows: first drawing", 1, [&](int) {
        document.measurements().add(std::move(measurement));
        panel.catchUp();
    });
    ui::Chart& chart = panel.current();
    for (const double span : {300.0, 3.0, 0.1}) {
        timeFrames(fmt::format("a million rows: panning {} s of 600", span), 60, [&](int frame) {
            chart.setZoom({ui::Interval{span * frame / 60, span * (1 + frame / 60.0)}});
        });
    }
    chart.setZoom({});
    timeFrames("a million rows: zooming in", 60,
               [&](int) { chart.zoomBy(1.2, chart.area().center()); });

    document.measurements().remove(document.measurements().all().front());
    panel.add(ui::energyLedger(panel.document().scene()));
    panel.add({"Phase", {{Id{2}, "angular_velocity.x"}}, {{Id{2}, "angular_velocity.y"}}});
    panel.catchUp();
    QApplication::processEvents();
    timeFrames("the three, the ledger and a phase portrait", 60, refresh);
}

} // namespace

int main(int count, char** arguments) try {
    const QApplication application(count, arguments);
    runBenchmarks();
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
