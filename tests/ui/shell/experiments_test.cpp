#include "physics/scene/rigid_thing.h"
#include "tests/support/runs.h"
#include "tests/support/test.h"
#include "tests/ui/shell/counted_user.h"
#include "ui/document/new_scene.h"
#include "ui/kit/jobs/job_runner.h"
#include "ui/studies/sweep/sweep_fit.h"
#include "ui/studies/sweep/sweep_panel.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollBar>

#include <sstream>

namespace polhode::ui {

/// Experiments that end in a table, from a new scene, by mouse and keys alone.
class ExperimentsTest : public QObject, CountedUser {
    Q_OBJECT

    SweepPanel& sweep() const { return *user->window.findChild<SweepPanel*>(); }

    /// Scrolling to it is a gesture too.
    template <class Widget>
    Widget* inSweep(const QString& name) {
        QCoreApplication::sendPostedEvents();
        Widget* widget = sweep().findChildren<Widget*>(name).back();
        if (!widget->visibleRegion().contains(widget->rect().center())) {
            ++gestures;
            sweep().ensureWidgetVisible(widget);
        }
        return widget;
    }

    void fill(const QString& name, const QString& text) {
        ++gestures;
        auto* entry = inSweep<QLineEdit>(name);
        QTest::mouseClick(entry, Qt::LeftButton);
        entry->selectAll();
        QTest::keyClicks(entry, text);
        QTest::keyClick(entry, Qt::Key_Return);
    }

    void choose(const QString& name, const QString& entry) {
        gestures += 2;
        auto* box = inSweep<QComboBox>(name);
        QTest::mouseClick(box, Qt::LeftButton);
        QAbstractItemView* list = box->view();
        list->setCurrentIndex(box->model()->index(box->findText(entry), 0));
        QTest::keyClick(list, Qt::Key_Return);
        QCOMPARE(box->currentText(), entry);
    }

    void search(const QString& button, const QString& words) {
        gestures += 2;
        QTest::mouseClick(inSweep<QPushButton>(button), Qt::LeftButton);
        auto* box = QApplication::activePopupWidget()->findChild<QLineEdit*>();
        QTest::keyClicks(box, words);
        QTest::keyClick(box, Qt::Key_Return);
    }

    bool runSweep() {
        ++gestures;
        QTest::mouseClick(inSweep<QPushButton>("sweep-start"), Qt::LeftButton);
        return test::eventually([&] { return !sweep().runner().isRunning(); }) &&
               sweep().runner().state() == JobRunner::State::Finished;
    }

    std::string table() const {
        std::ostringstream text;
        sweep().writeCsv(text);
        return text.str();
    }

private Q_SLOTS:
    void init() { QVERIFY(start()); }

    void cleanup() {
        qInfo("%d gestures", gestures);
        user.reset();
    }

    void gComesFromTSquaredAgainstL() {
        const Vec3 pivot(0, 0, 3.4 * hand());
        QVERIFY(newPlanarScene() && command("pendulum") &&
                drag(pivot, pivot + hand() * Vec3(0.1, 0, -2)));
        QVERIFY(command("sweep") && user->settle());
        search("add-property", "rod length");
        choose("statistic", "Period");
        fill("column-1", "T2 = period^2");
        QVERIFY(runSweep());
        choose("sweep-fit", "Line");
        fill("sweep-result", "g = 4*pi^2/slope");
        QCOMPARE_LE(gestures, 20);

        const FitResult g = sweep().findChild<SweepFit*>()->results().at(0);
        VERIFY_NEAR(g.value, 9.81, 9.81e-3);
        const auto* report = sweep().findChild<QLabel*>("sweep-report");
        const QString said = report->text();
        QVERIFY2(said.contains("g = 9.80") && said.contains("±") && said.endsWith("m/s²"),
                 qPrintable(said));

        // A column is added with no new runs, and all of it comes back from the file.
        fill("column-2", "T2/rod.length");
        const std::string before = table();
        QVERIFY(QString::fromStdString(before).section('\n', 0, 0).contains("(s^2/m)"));
        const QString second = report->text();
        const QString file = user->folder.filePath("g.polhode");
        user->document.save(file);
        user->document.load(newScene());
        QVERIFY(sweep().results().empty());
        user->window.load(file);
        QCOMPARE(table(), before);
        QVERIFY(test::eventually([&] { return report->text() == second; }));
    }

    void theRangeGoesAsTheSineOfTwiceTheAngle() {
        QVERIFY(newPlanarScene());
        key(Qt::Key_1);
        QVERIFY(click({0, 0, 0}) && typeFormula("rigidbody.velocity.x", "=3*cos(a)") &&
                press("add-sliders") && typeFormula("rigidbody.velocity.z", "=3*sin(a)"));
        QVERIFY(command("sweep") && user->settle());
        fill("low", "0.2");
        fill("sweep-stop", "ball.contact.normal_force > 0 and t > 0.01");
        search("measured-channel", "ball.position.x");
        QVERIFY(runSweep());
        QCOMPARE_LE(gestures, 15);
        QCOMPARE(sweep().results().size(), 5U);
        for (const SweepRow& row : sweep().results()) {
            VERIFY_NEAR(row.measures[0] - placeOf(1).x(), 9 * std::sin(2 * row.values[0]) / 9.81,
                        1e-5);
        }
    }

    void aResonanceCurveIsThatOfTheory() {
        QVERIFY(newPlanarScene());
        key(Qt::Key_2);
        QVERIFY(click({0, 0, 1.5 * hand()}));
        key(Qt::Key_6);
        QVERIFY(drag(placeOf(1), placeOf(1) + Vec3(0, 0, 1.5 * hand())) && enter("damping", "1.5"));
        QVERIFY(command("add force") && drag(placeOf(1), placeOf(1) + Vec3(0, 0, -0.5 * hand())));
        QVERIFY(typeFormula("force.z", "=0.2*sin(20*w*t)") && press("add-sliders"));
        QVERIFY(command("sweep") && user->settle());
        choose("statistic", "Amplitude");
        fill("sweep-from", "8");
        QVERIFY(runSweep());
        QCOMPARE_LE(gestures, 20);

        const double stiffness = std::get<Spring>(scene().joints.at(0).type).stiffness;
        const double mass = massProperties(scene().bodies[1]).mass;
        const auto height = [](const SweepRow& row) { return row.measures[0]; };
        const std::size_t peak = std::ranges::max(sweep().results(), {}, height).index;
        QVERIFY(peak > 0 && peak < 4);
        for (const SweepRow& row : sweep().results()) {
            const double w = 20 * row.values[0];
            VERIFY_NEAR(height(row) * std::hypot(stiffness - mass * w * w, 1.5 * w), 0.2, 2e-3);
        }
    }
};

POLHODE_TEST(ExperimentsTest);

} // namespace polhode::ui

#include "experiments_test.moc"
