#include "physics/core/random.h"
#include "physics/io/scene_file.h"
#include "physics/run/channels.h"
#include "physics/scene/things.h"
#include "tests/support/runs.h"
#include "tests/support/test.h"
#include "tests/ui/drop.h"
#include "tests/ui/menus.h"
#include "tests/ui/shell/user.h"
#include "ui/charts/fit/fit_panel.h"
#include "ui/document/new_scene.h"
#include "ui/kit/jobs/job_runner.h"
#include "ui/kit/plot/figure_plot.h"
#include "ui/studies/calibration/calibrate_panel.h"
#include "ui/studies/sweep/sweep_panel.h"
#include "ui/view/scene_view.h"

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QFile>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenuBar>
#include <QProcess>
#include <QPushButton>
#include <QSpinBox>
#include <QTableWidget>
#include <QUndoStack>

#include <algorithm>
#include <sstream>

namespace polhode::ui {

/// From a tachometer's file to a tuned top, and on to what another disc would do.
class MeasuringTest : public QObject {
    Q_OBJECT

    static constexpr double radiansPerRpm = pi / 30;
    static constexpr double noiseInRpm = 2;
    static constexpr int lastReading = 400;
    static constexpr double readingsPerSecond = 10;

    std::unique_ptr<test::User> user_;

    /// Its name is both a formula and markup.
    static Scene realTop() {
        return parseScene(R"({"world": {"air_density": 1.2},
            "bodies": [{"name": "floor", "shape": {"type": "plane"}}],
            "tops": [{"name": "=<b>x", "spin": "8000 rpm", "layer": {"spin_drag": 0.05},
                      "driver": {"tip": "sharp", "patch_radius": "0.6 mm"}}]})");
    }

    static Scene detunedTop() {
        Scene guess = realTop();
        guess.tops[0].spin = 7000 * radiansPerRpm;
        guess.tops[0].layer.spinDrag = 0.08;
        guess.tops[0].driver.patchRadius = 3e-4;
        return guess;
    }

    struct Recorded {
        Series spin;
        double frictionShare = 0; ///< by the run's own ledger
    };

    /// With noise, and three readings that miss every other turn.
    static Recorded record() {
        Simulation simulation(realTop());
        Random random{7};
        Recorded recorded;
        for (int i = 0; i <= lastReading; ++i) {
            const Frame frame = simulation.sample(i / readingsPerSecond);
            const double spin = readChannel(frame, {realTop().tops[0].id, "spin"}) +
                                noiseInRpm * radiansPerRpm * random.normal();
            recorded.spin.add(frame.time, i % 130 == 60 ? spin / 2 : spin);
            const double friction = readChannel(frame, {Id::World, "energy.lost.friction"});
            recorded.frictionShare =
                friction / (friction + readChannel(frame, {Id::World, "energy.lost.air"}));
        }
        return recorded;
    }

    Document& document() const { return user_->document; }
    const Scene& scene() const { return user_->document.scene(); }
    CalibratePanel& calibration() const { return *user_->window.findChild<CalibratePanel*>(); }
    SweepPanel& sweep() const { return *user_->window.findChild<SweepPanel*>(); }

    void dropAsTachometerFile(const Series& spin) const {
        QFile file(user_->folder.filePath("tachometer.csv"));
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write("Zeit (s);Drehzahl (rpm)\r\n");
        for (std::size_t i = 0; i < spin.size(); ++i) {
            const QString row =
                QString::asprintf("%.1f;%.1f\r\n", spin.x[i], spin.y[i] / radiansPerRpm);
            file.write(row.toUtf8().replace('.', ','));
        }
        file.close();
        test::dropFiles(user_->window.view().surface(), {file.fileName()});
    }

    void addMeasurement(Series spin) const {
        document().measurements().add({"<i>data", std::move(spin), Dimension::AngularSpeed});
    }

    bool chooseFromAnalyseMenu(const QString& name) const {
        QTest::keyClick(user_->window.menuBar(), Qt::Key_N, Qt::AltModifier);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        for (QAction* entry : menu ? menu->actions() : QList<QAction*>()) {
            if (entry->objectName() == name && entry->isEnabled()) {
                test::clickEntry(*menu, entry);
                QCoreApplication::sendPostedEvents();
                return true;
            }
        }
        return false;
    }

    static void clickOn(const QWidget& panel, const QString& name) {
        QTest::mouseClick(panel.findChild<QPushButton*>(name), Qt::LeftButton);
    }

    static void pick(const QWidget& panel, const QString& button, const QString& words) {
        clickOn(panel, button);
        auto* search = QApplication::activePopupWidget()->findChild<QLineEdit*>();
        QTest::keyClicks(search, words);
        QTest::keyClick(search, Qt::Key_Return);
    }

    static void fill(const QWidget& holder, const QString& name, const QString& text) {
        auto* entry = holder.findChild<QLineEdit*>(name);
        entry->selectAll();
        QTest::keyClicks(entry, text);
    }

    void vary(const QString& keys, const QString& from, const QString& to, int count) const {
        pick(sweep(), "add-property", keys);
        const auto* row = sweep().findChild<QWidget*>(keys + "-row");
        QVERIFY(row);
        fill(*row, "low", from);
        fill(*row, "high", to);
        row->findChild<QSpinBox*>()->setValue(count);
    }

    static bool finishes(const StudyPanel& panel, const QString& button) {
        clickOn(panel, button);
        return test::eventually([&] { return !panel.runner().isRunning(); }) &&
               panel.runner().state() == JobRunner::State::Finished;
    }

    static QString shownText(const QWidget& panel, const QString& name) {
        const auto* label = panel.findChild<QLabel*>(name);
        return label->isVisible() ? label->text() : QString();
    }

    void clickRun(int row) const {
        const auto* table = sweep().findChild<QTableView*>();
        QCoreApplication::sendPostedEvents();
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                          table->visualRect(table->model()->index(row, 0)).center());
    }

    void fitFindsTheShares(double frictionShare) const {
        QVERIFY(chooseFromAnalyseMenu("fit-curve"));
        const auto* panel = user_->window.findChild<FitPanel*>();
        QVERIFY(test::eventually([&] { return !panel->isBusy(); }));
        QVERIFY2(panel->fit(), qPrintable(panel->text()));
        const Fit& fit = *panel->fit();
        QCOMPARE(fit.points, lastReading + 1);
        QCOMPARE(fit.outliers, (std::vector<std::size_t>{60, 190, 320}));
        const LossShares losses = fit.losses.value_or(LossShares{});
        VERIFY_NEAR(losses.friction, frictionShare, 0.03);
        VERIFY_NEAR(losses.air, 1 - frictionShare, 0.03);
    }

    void calibrationFindsTheRealTop() const {
        QVERIFY(chooseFromAnalyseMenu("show-calibrate"));
        QVERIFY2(finishes(calibration(), "calibrate-start"),
                 qPrintable(calibration().runner().failure()));
        const Calibration& found = *calibration().result();
        const Top real = realTop().tops[0];
        const std::vector truths{real.driver.patchRadius, real.layer.spinDrag, real.spin};
        QCOMPARE(found.estimates.size(), truths.size());
        for (std::size_t i = 0; i < truths.size(); ++i) {
            VERIFY_NEAR(found.estimates[i].value, truths[i], 3 * found.estimates[i].error);
            QVERIFY(found.estimates[i].error < 0.01 * truths[i]);
        }
        VERIFY_NEAR(found.rms / radiansPerRpm, noiseInRpm, 0.3);
        QCOMPARE(shownText(calibration(), "calibrate-warnings"), "");
        const QString radius = calibration().findChild<QTableWidget*>()->item(0, 2)->text();
        QVERIFY2(radius.contains(" ± ") && radius.endsWith(" mm"), qPrintable(radius));
        VERIFY_NEAR(radius.section(' ', 0, 0).toDouble(), 0.6, 0.01);
    }

    void applyingIsOneStep() const {
        QVERIFY(scene() == detunedTop());
        document().edit("Rename", [](Scene& edited) { edited.tops[0].name = "mine"; });
        const Scene renamed = scene();
        Scene wanted = calibration().result()->tuned;
        wanted.tops[0].name = "mine";
        QVERIFY(user_->clickButton("calibrate-apply"));
        QVERIFY(scene() == wanted);
        user_->press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(scene() == renamed);
        document().undoStack().redo();
    }

    void aHeavierDiscIsOneClickAway() const {
        const Scene tuned = scene();
        QVERIFY(chooseFromAnalyseMenu("show-sweep"));
        vary("disc.mass", "10", "0,04 kg", 4);
        sweep().findChild<QComboBox*>("statistic")->setCurrentText("Time below");
        fill(sweep(), "threshold", "4000");
        fill(sweep(), "sweep-duration", "1 min");
        QVERIFY(finishes(sweep(), "sweep-start"));
        QCOMPARE(sweep().results().size(), 4);
        const auto time = [](const SweepRow& row) { return row.measures[0]; };
        QVERIFY(std::ranges::is_sorted(sweep().results(), {}, time));

        auto* plot = sweep().findChild<FigurePlot*>();
        QCoreApplication::sendPostedEvents();
        const double heaviest = time(sweep().results().back());
        QTest::mouseClick(plot, Qt::LeftButton, {}, plot->toScreen({40, heaviest}).toPoint());
        QCOMPARE(scene().tops[0].disc.part.mass, 0.04);
        QVERIFY(document().run().isPlaying() && !sweep().isOutdated());
        document().run().runTo(heaviest);
        QVERIFY(user_->settle());
        VERIFY_NEAR(readChannel(*document().run().frame(), {scene().tops[0].id, "spin"}),
                    4000 * radiansPerRpm, 0.1);
        document().undoStack().undo();
        QVERIFY(scene() == tuned);
    }

    void allOfItIsSaved() const {
        const auto sweepAsText = [this] {
            std::ostringstream text;
            sweep().writeCsv(text);
            return text.str();
        };
        const auto* fit = user_->window.findChild<FitPanel*>();
        const QString fitted = fit->text();
        const std::string swept = sweepAsText();
        const Series data = document().measurements().all().at(0)->data;
        const Estimate estimate = calibration().result()->estimates.at(0);
        // The results must find the top, though it will be read with another id.
        document().edit("Add", [this](Scene& scene) {
            scene.bodies.push_back({.id = document().freshId(),
                                    .name = "new",
                                    .shape = Sphere{0.1},
                                    .collides = false});
            scene.tops[0].spin = 100;
        });
        const QString file = user_->folder.filePath("top.polhode");
        document().save(file);
        document().load(newScene());
        QVERIFY(sweep().results().empty() && document().measurements().all().empty());

        user_->window.load(file);
        QVERIFY(test::eventually([&] { return fit->fit() != nullptr; }));
        QCOMPARE(fit->text(), fitted);
        QCOMPARE(document().measurements().all().at(0)->data, data);
        QCOMPARE(sweepAsText(), swept);
        QCOMPARE(calibration().result()->estimates.at(0).value, estimate.value);
        QCOMPARE(calibration().result()->estimates.at(0).error, estimate.error);
        QVERIFY(sweep().isOutdated() && !document().isModified());
        QVERIFY(sweep().findChild<QWidget*>("disc.mass-row") != nullptr);
        QVERIFY(chooseFromAnalyseMenu("show-calibrate"));
        calibration().applyAction()->trigger();
        VERIFY_NEAR(scene().tops[0].spin, 8000 * radiansPerRpm, 1);
    }

private Q_SLOTS:
    void init() {
        user_ = std::make_unique<test::User>();
        document().load(detunedTop());
        QVERIFY(user_->sitDown());
    }

    void cleanup() { user_.reset(); }

    void aTimedTopIsFittedCalibratedAndSwept() {
        const Recorded recorded = record();
        user_->willAccept();
        dropAsTachometerFile(recorded.spin);
        QVERIFY(user_->finishDialogs() && user_->settle());
        QCOMPARE(document().measurements().all().size(), 1);
        fitFindsTheShares(recorded.frictionShare);
        calibrationFindsTheRealTop();
        if (!QTest::currentTestFailed()) {
            applyingIsOneStep();
            aHeavierDiscIsOneClickAway();
            allOfItIsSaved();
        }
    }

    void twinPropertiesAndAVacuumAreNamed() {
        addMeasurement(record().spin);
        QVERIFY(chooseFromAnalyseMenu("show-calibrate"));
        QCOMPARE(shownText(calibration(), "calibrate-advice"), "");
        pick(calibration(), "add-property", "friction driver");
        fill(calibration(), "calibrate-until", "10");
        QVERIFY(finishes(calibration(), "calibrate-start"));
        QCOMPARE(calibration().result()->curve.size(), 101);
        const QString warning = shownText(calibration(), "calibrate-warnings");
        QVERIFY2(warning.contains("patch_radius") && warning.contains("driver.friction"),
                 qPrintable(warning));

        document().edit("Pump out", [](Scene& edited) { edited.world.airDensity = 0; });
        QVERIFY(shownText(calibration(), "calibrate-advice").contains("no air"));
        document().edit("Delete", [](Scene& edited) { removeThings(edited, {edited.tops[0].id}); });
        const Scene without = scene();
        QVERIFY(user_->clickButton("calibrate-apply"));
        QVERIFY(shownText(calibration(), "reason").contains("no longer in the scene"));
        QVERIFY(scene() == without);
    }

    void aMeasurementOfADeletedThingIsNotFollowed() {
        Scene two = detunedTop();
        Top other = two.tops[0];
        other.id = nextId(two);
        other.name = "other";
        other.position.x() += 1;
        two.tops.push_back(other);
        document().load(two);
        const Series spin{{0, 0.1, 0.2, 0.3, 0.4, 0.5}, {730, 729, 728, 727, 726, 725}};
        for (const Id top : {other.id, two.tops[0].id}) {
            document().measurements().add(
                {"spin", spin, Dimension::AngularSpeed, Channel{top, "spin"}});
        }
        QVERIFY(chooseFromAnalyseMenu("show-calibrate"));
        auto* companions = calibration().findChild<QListWidget*>("calibrate-companions");
        QCOMPARE(companions->count(), 1);
        companions->item(0)->setCheckState(Qt::Checked);
        document().edit("Delete", [&](Scene& edited) { removeThings(edited, {other.id}); });
        QCOMPARE(companions->count(), 0);
        clickOn(calibration(), "calibrate-start");
        QVERIFY(calibration().runner().isRunning());
    }

    void noSweepShowsWhatIsLeftOfTheLast() {
        QVERIFY(chooseFromAnalyseMenu("show-sweep"));
        const auto* duration = sweep().findChild<QLineEdit*>("sweep-duration");
        const QString usualDuration = duration->text();
        vary("disc.mass", "10", "20", 3);
        fill(sweep(), "sweep-duration", "50 ms");
        QVERIFY(finishes(sweep(), "sweep-start"));
        QTest::keyClick(sweep().findChild<QComboBox*>("sweep-fit"), Qt::Key_Down);
        QVERIFY(!shownText(sweep(), "sweep-report").isEmpty());
        clickOn(sweep(), "sweep-start");
        QCOMPARE(shownText(sweep(), "sweep-report"), "");
        document().load(detunedTop());
        QCOMPARE(duration->text(), usualDuration);
    }

    void aFaultyFormSaysWhyAndStartsNothing() {
        QVERIFY(chooseFromAnalyseMenu("show-sweep"));
        clickOn(sweep(), "sweep-start");
        QCOMPARE(shownText(sweep(), "reason"), "Add a property first");
        vary("disc.mass", "10 rpm", "20", 2);
        clickOn(sweep(), "sweep-start");
        QVERIFY(shownText(sweep(), "reason").contains("rpm"));
        fill(sweep(), "low", "-5");
        clickOn(sweep(), "sweep-start");
        QVERIFY(shownText(sweep(), "reason").contains("disc.mass"));
        QCOMPARE(sweep().runner().state(), JobRunner::State::Idle);
    }

    void twoPropertiesMakeAFamilyAndTheCommandLinesTable() {
        QVERIFY(chooseFromAnalyseMenu("show-sweep"));
        vary("disc.mass", "10", "20", 3);
        vary("layer.spin_drag", "0", "0,1", 2);
        pick(sweep(), "add-measure", "lost air");
        fill(sweep(), "sweep-duration", "500 ms");
        QVERIFY(finishes(sweep(), "sweep-start"));
        const PlotFigure& figure = sweep().findChild<FigurePlot*>()->figure();
        QCOMPARE(figure.traces.size(), 2);
        QCOMPARE(figure.traces[1].runs, (std::vector<std::size_t>{1, 3, 5}));
        QCOMPARE(figure.yTitle, "Final =<b>x.spin (rpm)");

        QFile table(user_->folder.filePath("sweep.csv"));
        user_->willChooseFile(table.fileName());
        QVERIFY(user_->clickButton("sweep-export"));
        QVERIFY(user_->finishDialogs());
        const QString file = user_->folder.filePath("top.polhode");
        writeSceneFile(scene(), file.toStdString());
        QProcess cli;
        cli.start(POLHODE_CLI, {"sweep", file, "--vary", "=<b>x.disc.mass=0.01..0.02:3", "--vary",
                                "=<b>x.layer.spin_drag=0..0.1:2", "--measure", "final:=<b>x.spin",
                                "--measure", "final:world.energy.lost.air", "--duration", "0.5"});
        QVERIFY(cli.waitForFinished(-1) && table.open(QIODevice::ReadOnly));
        const QByteArray rows = table.readAll();
        QVERIFY(rows.startsWith("'=<b>x.disc.mass (kg),"));
        QCOMPARE(rows, cli.readAllStandardOutput());

        document().edit("Moon", [](Scene& edited) { edited.world.gravity.z() = -1.6; });
        QVERIFY(shownText(sweep(), "sweep-notice").contains("has changed"));
        clickRun(1);
        QCOMPARE(scene().tops[0].layer.spinDrag, 0.1);
        QCOMPARE(scene().world.gravity.z(), -9.81);
        document().undoStack().undo();
        QCOMPARE(scene().world.gravity.z(), -1.6);
    }

    /// Each of these runs would take many minutes.
    void cancellingOpeningOrClosingEndsAStudy() {
        document().load(parseScene(R"({"world": {"gravity": [0, 0, 0]},
            "tops": [{"name": "top", "spin": 100}]})"));
        addMeasurement({{0, 20'000, 40'000, 80'000}, {90, 80, 70, 60}});
        QVERIFY(chooseFromAnalyseMenu("show-calibrate"));
        clickOn(calibration(), "calibrate-start");
        QVERIFY(calibration().runner().isRunning());
        QVERIFY(!finishes(calibration(), "calibrate-start"));
        QCOMPARE(calibration().runner().state(), JobRunner::State::Cancelled);
        clickOn(calibration(), "calibrate-start");
        document().load(Scene(scene()));
        QCOMPARE(calibration().runner().state(), JobRunner::State::Idle);

        addMeasurement({{0, 20'000, 40'000, 80'000}, {90, 80, 70, 60}});
        clickOn(calibration(), "calibrate-start");
        QVERIFY(chooseFromAnalyseMenu("show-sweep"));
        vary("disc.mass", "10", "20", 500);
        fill(sweep(), "sweep-duration", "80000");
        clickOn(sweep(), "sweep-start");
        QVERIFY(calibration().runner().isRunning() && sweep().runner().isRunning());
        user_->willAnswer(QMessageBox::No);
        QVERIFY(!user_->window.close());
        QVERIFY(user_->lastMessage().contains("study") && sweep().runner().isRunning());

        user_->willAnswer(QMessageBox::Yes);
        user_->willAnswer(QMessageBox::Discard);
        QVERIFY(user_->window.close());
    }
};

POLHODE_TEST(MeasuringTest);

} // namespace polhode::ui

#include "measuring_test.moc"
