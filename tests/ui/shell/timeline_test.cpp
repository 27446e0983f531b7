#include "tests/support/runs.h"
#include "tests/support/test.h"
#include "tests/ui/shell/user.h"
#include "ui/charts/chart.h"
#include "ui/charts/chart_panel.h"
#include "ui/timeline/timeline.h"
#include "ui/view/overlays/trails.h"

#include <QAction>
#include <QUndoStack>
#include <QWindow>

namespace polhode::ui {

class TimelineTest : public QObject {
    Q_OBJECT

    std::unique_ptr<test::User> user_;

    Run& run() const { return user_->document.run(); }
    Timeline& timeline() const { return *user_->window.findChild<Timeline*>(); }
    Chart& chart() const { return *user_->window.charts().charts().front(); }
    QWindow* handle() const { return user_->window.windowHandle(); }

    QPoint pointOf(double time) const {
        const QPointF point(timeline().xOf(time), timeline().height() / 4.0);
        return timeline().mapTo(&user_->window, point.toPoint());
    }

    bool clickAt(double time) {
        QTest::mouseClick(handle(), Qt::LeftButton, {}, pointOf(time));
        return user_->settle();
    }

private Q_SLOTS:
    void init() {
        user_ = std::make_unique<test::User>();
        Scene scene = test::ballAndBrick();
        scene.bodies[1].appearance.trail = true;
        user_->document.load(scene);
        QVERIFY(user_->sitDown());
        run().runTo(2);
        QVERIFY(user_->settle());
    }

    void cleanup() { user_.reset(); }

    void aDragMovesTheViewAndTheChartsTogether() {
        QVERIFY(!chart().cursorX());
        QTest::mousePress(handle(), Qt::LeftButton, {}, pointOf(1.5));
        for (const double time : {1.2, 0.2, 0.7}) {
            QTest::mouseMove(handle(), pointOf(time));
        }
        QTest::mouseRelease(handle(), Qt::LeftButton, {}, pointOf(0.7));
        QVERIFY(user_->settle());
        const auto frame = run().frame();
        VERIFY_NEAR(frame->time, 0.7, 0.003);
        const Frame wanted = Simulation(test::ballAndBrick()).sample(frame->time);
        QVERIFY(frame->bodies[1].pose == wanted.bodies[1].pose);
        QCOMPARE(chart().cursorX().value_or(0), chart().xOf(frame->time));
        QCOMPARE(chart().points(0).back().x(), 2.0);
        QVERIFY(trailsOf(*frame, run().recording())[0].points.size() <= 72);

        user_->press(Qt::Key_Comma);
        QVERIFY(user_->settle());
        VERIFY_NEAR(frame->time - run().frame()->time, 0.0055, 0.0046);

        user_->press(Qt::Key_Space);
        QVERIFY(test::eventually([&] { return run().frame()->time > 2.1; }));
        user_->press(Qt::Key_Space);
        QVERIFY(user_->settle());
        QVERIFY(test::areSamplesOf(run().recording().samples(), test::ballAndBrick()));
    }

    void escapeCancelsADrag() {
        QTest::mousePress(handle(), Qt::LeftButton, {}, pointOf(0.5));
        user_->press(Qt::Key_Escape);
        QTest::mouseRelease(handle(), Qt::LeftButton, {}, pointOf(0.5));
        QVERIFY(user_->settle());
        QCOMPARE(run().frame()->time, 2.0);
    }

    void anEditInThePastCutsTheCurves() {
        QVERIFY(clickAt(1));
        user_->document.selection().set({test::brickId});
        user_->press(Qt::Key_Delete);
        QVERIFY(user_->settle());
        QVERIFY(*run().frame()->scene == user_->document.scene());
        QVERIFY(!run().isInThePast());
        VERIFY_NEAR(chart().points(0).back().x(), 1, 0.011);
    }

    void aKeptRunOutlivesResetsUntilItIsCleared() {
        user_->press(Qt::Key_K);
        user_->press(Qt::Key_Backspace);
        QVERIFY(user_->settle());
        QCOMPARE(chart().keptCurves().front().pen.style(), Qt::CustomDashLine);
        QCOMPARE(chart().points(0).size(), 1);
        QCOMPARE(chart().points(chart().curves().size()).back().x(), 2.0);
        QCOMPARE(trailsOf(*run().frame(), run().recording(), run().kept()).at(0).points.size(),
                 201U);

        user_->press(Qt::Key_K, Qt::ShiftModifier);
        QVERIFY(user_->settle());
        QVERIFY(chart().points(chart().curves().size()).isEmpty());
    }

    void startingFromHereIsOneUndoStep() {
        const Scene before = user_->document.scene();
        QVERIFY(clickAt(1));
        const BodySample ball = run().frame()->bodies[1];
        user_->window.findChild<QAction*>("startHere")->trigger();
        QVERIFY(run().isAtStart());
        QVERIFY(user_->document.scene().bodies[1].pose == ball.pose);
        VERIFY_NEAR((run().frame()->bodies[1].velocity - ball.velocity).norm(), 0, 1e-12);
        user_->press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(user_->document.scene() == before);
    }

    void aSmallBudgetHoldsAndTheWindowSaysWhatWasThinned() {
        QVERIFY(timeline().thinningText().isEmpty());
        const MemoryBudget budget{std::size_t{1} << 19U};
        run().setBudget(budget);
        for (const double time : {10.0, 20.0}) {
            run().keep();
            run().runTo(time);
            QVERIFY(user_->settle());
            std::size_t kept = 0;
            for (const KeptRun& each : run().kept()) {
                kept += each.recording.bytes();
            }
            QVERIFY(run().recording().bytes() + kept + run().reach().bytes <=
                    budget.total - budget.transit());
        }
        for (const char* words : {"is kept before", "A kept run has", "Checkpoints are"}) {
            QVERIFY2(timeline().thinningText().contains(words), words);
        }
    }
};

POLHODE_TEST(TimelineTest);

} // namespace polhode::ui

#include "timeline_test.moc"
