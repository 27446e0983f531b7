#include "physics/run/channels.h"
#include "tests/support/runs.h"
#include "tests/support/test.h"
#include "tests/ui/shell/user.h"
#include "ui/charts/chart.h"
#include "ui/charts/chart_panel.h"
#include "ui/document/colors.h"
#include "ui/drawing/camera.h"
#include "ui/view/scene_view.h"

#include <QApplication>
#include <QLabel>
#include <QTextBrowser>

namespace polhode::ui {

/// Lessons that are built from a new scene with the mouse and the keys.
class ClassroomTest : public QObject {
    Q_OBJECT

    std::unique_ptr<test::User> user_;

    const Scene& scene() const { return user_->document.scene(); }
    Vec3 placeOf(std::size_t body) const { return scene().bodies.at(body).pose.position; }

    bool command(const QString& words) {
        user_->press(Qt::Key_K, Qt::ControlModifier);
        const QWidget* popup = QApplication::activePopupWidget();
        if (popup == nullptr) {
            return false;
        }
        QTest::keyClicks(popup->focusWidget(), words);
        QTest::keyClick(popup->focusWidget(), Qt::Key_Return);
        // With no window manager, nothing gives the keyboard back.
        user_->window.activateWindow();
        return test::eventually([] { return QGuiApplication::focusWindow() != nullptr; });
    }

    bool enter(const QString& keys, const QString& text) {
        const bool typed = user_->type(keys, text);
        user_->press(Qt::Key_Return);
        return typed;
    }

    /// Plays to at least this time.
    bool playTo(double time) {
        return user_->clickButton("play") &&
               test::eventually([&] { return user_->document.run().frame()->time > time; }) &&
               user_->clickButton("play") && user_->settle();
    }

    void draw(const std::vector<Vec3>& curve) const {
        const SceneView& view = user_->window.view();
        QTest::mousePress(view.surface(), Qt::LeftButton, {},
                          view.toScreen(curve.front()).toPoint());
        for (const Vec3& point : curve) {
            QTest::mouseMove(view.surface(), view.toScreen(point).toPoint());
        }
        QTest::mouseRelease(view.surface(), Qt::LeftButton, {},
                            view.toScreen(curve.back()).toPoint());
    }

    /// A hundred pixels at the middle of the view (m).
    double hand() const { return 100 * user_->window.view().camera().pixelSizeAt(Vec3::Zero()); }

private Q_SLOTS:

    void init() {
        user_ = std::make_unique<test::User>();
        QVERIFY(user_->sitDown());
    }
    void cleanup() { user_.reset(); }

    void twoCartsSwapTheirSignedVelocities() {
        user_->press(Qt::Key_2);
        user_->clickInView({hand(), 0, 0});
        QVERIFY(enter("material.friction", "0") && enter("material.restitution", "1"));
        QCOMPARE(user_->window.findChild<QLabel*>("pair remark")->text(),
                 "With floor: friction 0, bounce 1");
        user_->press(Qt::Key_D, Qt::ControlModifier);
        QVERIFY(colorOf(scene(), scene().bodies[1].id) !=
                colorOf(scene(), scene().bodies.at(2).id));
        QVERIFY(enter("rigidbody.velocity.x", "-0.2"));
        QVERIFY(command("select all"));
        QVERIFY(playTo(1.5));
        const Chart& chart = *user_->window.charts().charts()[1];
        QCOMPARE(chart.curves().size(), 2U);
        VERIFY_NEAR(chart.points(1).front().y(), -0.2, 1e-9);
        VERIFY_NEAR(chart.points(0).back().y(), -0.2, 1e-4);
        VERIFY_NEAR(chart.points(1).back().y(), 0, 1e-4);
    }

    void fortyDominoesOnACurveTopple() {
        QVERIFY(command("dominoes"));
        std::vector<Vec3> curve;
        for (int i = 0; i <= 100; ++i) {
            const double angle = 1.8 * pi * i / 100;
            curve.emplace_back(2.4 * hand() * Vec3(std::sin(angle), -std::cos(angle), 0));
        }
        draw(curve);
        QVERIFY(scene().bodies.size() > 40);
        QVERIFY(user_->clickButton("play"));
        const auto lastTilt = [&] {
            return readChannel(*user_->document.run().frame(), {scene().bodies.back().id, "tilt"});
        };
        QVERIFY(test::eventually(
            [&] { return lastTilt() > 1 || user_->document.run().frame()->time > 15; }));
        QVERIFY(lastTilt() > 1);
    }

    void aBallRoundsALoopThatWasClickedOut() {
        user_->press(Qt::Key_N, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(scene().world.planar && command("smooth curve"));
        const double radius = 0.6 * hand();
        const Vec3 bottom(0, 0, 0.1 * hand());
        const Vec3 start = bottom + radius * Vec3(-3, 0, 2.9);
        user_->clickInView(bottom + radius * Vec3(-3.4, 0, 3.4));
        user_->clickInView(start);
        user_->clickInView(bottom + radius * Vec3(-1.2, 0, 0.6));
        for (int i = 0; i <= 4; ++i) {
            user_->clickInView(bottom +
                               radius * Vec3(std::sin(i * pi / 3), 0, 1 - std::cos(i * pi / 3)));
        }
        user_->press(Qt::Key_Return);
        user_->press(Qt::Key_1);
        user_->dragInView(start, start + Vec3(0.15 * radius, 0, 0));
        QVERIFY(enter("material.friction", "0"));
        QVERIFY(playTo(1));
        const auto& samples = user_->document.run().recording().samples();
        const auto ball = [&](const Frame& frame, const char* quantity) {
            return readChannel(frame, {scene().bodies.at(2).id, quantity});
        };
        const auto top = std::ranges::find_if(samples, [&](const Frame& frame) {
            return ball(frame, "velocity.x") < 0 && ball(frame, "velocity.z") < 0;
        });
        QVERIFY(top != samples.end());
        QVERIFY(ball(*top, "position.z") > 1.6 * radius);
        const double drop = placeOf(2).z() - ball(*top, "position.z");
        VERIFY_NEAR(ball(*top, "speed") / std::sqrt(2 * 9.81 * drop), 1, 1e-3);
    }

    void aChainHangsAndKeepsItsEnergy() {
        user_->press(Qt::Key_N, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(command("add chain"));
        user_->dragInView({0, 0, 1.5 * hand()}, {0.5 * hand(), 0, 0.5 * hand()});
        QCOMPARE(scene().joints.size(), 12U);
        QVERIFY(playTo(0.5));
        const auto frame = user_->document.run().frame();
        VERIFY_NEAR(frame->world.residual() / frame->world.startingEnergy, 0, 1e-4);
        QVERIFY(frame->bodies.back().centerOfMass != placeOf(12));
        VERIFY_NEAR((frame->joints.front().anchorA - frame->joints.front().anchorB).norm(), 0,
                    1e-6);
    }

    void copiesRepeatTheirOffsetAndLineUp() {
        user_->press(Qt::Key_1);
        user_->clickInView({0, 0, 0});
        user_->press(Qt::Key_D, Qt::ControlModifier);
        QVERIFY(enter("position.y", "0.3"));
        user_->press(Qt::Key_D, Qt::ControlModifier);
        VERIFY_NEAR((placeOf(3) - 2 * placeOf(2) + placeOf(1)).norm(), 0, 1e-12);
        QVERIFY(enter("position.x", "2") && command("select all") &&
                command("distribute along x") && command("align in y"));
        VERIFY_NEAR(placeOf(2).x(), (placeOf(1).x() + 2) / 2, 1e-12);
        VERIFY_NEAR(placeOf(3).y(), placeOf(1).y(), 1e-12);
    }

    void aRightClickLeadsToAnArray() {
        user_->press(Qt::Key_1);
        user_->clickInView({0, 0, 0});
        user_->document.selection().set({});
        const SceneView& view = user_->window.view();
        QTest::mouseClick(view.surface(), Qt::RightButton, {}, view.toScreen(placeOf(1)).toPoint());
        QWidget* menu = QApplication::activePopupWidget();
        QVERIFY(menu != nullptr);
        QCOMPARE(user_->document.selection().ids(), std::vector{scene().bodies[1].id});
        QTest::keyClick(menu, Qt::Key_G);
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_A);
        QWidget* dialog = QApplication::activeModalWidget();
        QVERIFY(dialog != nullptr);
        QTest::keyClick(dialog->findChild<QWidget*>("array-pattern"), Qt::Key_End);
        QTest::keyClick(dialog, Qt::Key_Return);
        QCOMPARE(scene().bodies.size(), 6U);
        const double pitch = (placeOf(2) - placeOf(1)).norm();
        VERIFY_NEAR((placeOf(5) - placeOf(1)).norm(), pitch, 1e-12);
        QVERIFY(pitch > 2 * std::get<Sphere>(scene().bodies[1].shape).radius);
    }

    void aChartFillsTheWindowAndGivesItBack() {
        Chart* chart = user_->window.charts().charts()[1];
        const QSize view = user_->window.view().size();
        QTest::mouseClick(chart->viewport(), Qt::LeftButton);
        user_->press(Qt::Key_Return);
        QVERIFY(test::eventually([&] { return chart->width() > 1100 && chart->height() > 500; }));
        user_->press(Qt::Key_Return);
        QVERIFY(test::eventually([&] {
            return user_->window.view().isVisible() && user_->window.view().size() == view;
        }));
    }

    void aTopInAVacuumIsOfferedAir() {
        user_->press(Qt::Key_4);
        user_->clickInView({0, 0, 0});
        auto* remark = user_->window.findChildren<QLabel*>("vacuum remark").back();
        QVERIFY(test::eventually([&] { return remark->isVisible(); }));
        Q_EMIT remark->linkActivated("air");
        QCOMPARE(scene().world.airDensity, 1.2);
        QVERIFY(!remark->isVisible());
    }

    void helpOpensTheManual() {
        QVERIFY(command("help manual"));
        QVERIFY(std::ranges::any_of(user_->window.findChildren<QTextBrowser*>(),
                                    [](const QTextBrowser* page) {
                                        return page->toPlainText().contains("Follow the energy");
                                    }));
    }
};

POLHODE_TEST(ClassroomTest);

} // namespace polhode::ui

#include "classroom_test.moc"
