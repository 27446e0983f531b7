#include "physics/run/channels.h"
#include "tests/support/test.h"
#include "tests/ui/shell/counted_user.h"
#include "ui/charts/chart.h"
#include "ui/charts/chart_panel.h"
#include "ui/document/colors.h"
#include "ui/view/overlays/trails.h"

#include <QLabel>
#include <QTreeView>

#include <algorithm>
#include <cmath>

namespace polhode::ui {

/// Lessons that are built from a new scene by mouse and keys alone, each within its number of
/// gestures, and that end in the textbook's number.
class LessonsTest : public QObject, CountedUser {
    Q_OBJECT

    static constexpr double g = 9.81;

    const Chart* chartOf(const Channel& channel) const {
        for (const Chart* chart : user->window.charts().charts()) {
            if (std::ranges::count(chart->settings().channels, channel) > 0) {
                return chart;
            }
        }
        return nullptr;
    }

private Q_SLOTS:
    void init() { QVERIFY(start()); }

    void cleanup() {
        qInfo("%d gestures", gestures);
        user.reset();
    }

    void throwsAtThreeAnglesAreShownTogether() {
        constexpr double speed = 2;
        const std::array degrees{30, 45, 60};
        QVERIFY(newPlanarScene());
        key(Qt::Key_1);
        QVERIFY(click({-2 * hand(), 0, 0}) && enter("rigidbody.velocity.speed", "2"));
        for (const int angle : degrees) {
            QVERIFY(enter("rigidbody.velocity.angle", QString::number(angle)) && playTo(0.5));
            if (angle != degrees.back()) {
                key(Qt::Key_K);
                key(Qt::Key_Backspace);
            }
        }
        key(Qt::Key_Space);
        QVERIFY(user->settle());
        QCOMPARE_LE(gestures, 20);

        const std::vector<Stroke> paths = trailsOf(*run().frame(), run().recording(), run().kept());
        QCOMPARE(paths.size(), degrees.size());
        QVERIFY(paths[0].color != paths[1].color && paths[1].color != paths[2].color);
        for (std::size_t i = 0; i < paths.size(); ++i) {
            // The parabola through a point of the first flight gives the range.
            const double angle = degrees[i] * pi / 180;
            const Vec3 way = paths[i].points.at(15) - placeOf(1);
            const double range = way.x() / (1 - way.z() / (way.x() * std::tan(angle)));
            VERIFY_NEAR(range, speed * speed * std::sin(2 * angle) / g, 1e-6);
        }
        const Chart* chart = chartOf({scene().bodies[1].id, "velocity.x"});
        QCOMPARE(chart->heading().entries().back().label, "run 2");
        VERIFY_NEAR(chart->points(chart->curves().size()).front().y(), speed * std::cos(pi / 6),
                    1e-9);
    }

    void twoCartsSwapTheirSignedVelocitiesAndKeepTheirMomentum() {
        QVERIFY(newPlanarScene());
        key(Qt::Key_2);
        QVERIFY(click({hand(), 0, 0}) && enter("material.friction", "0") &&
                enter("material.restitution", "1"));
        QCOMPARE(user->window.findChild<QLabel*>("pair remark")->text(),
                 "With floor: friction 0, bounce 1");
        key(Qt::Key_D, Qt::ControlModifier);
        QVERIFY(colorOf(scene(), scene().bodies[1].id) !=
                colorOf(scene(), scene().bodies.at(2).id));
        QVERIFY(enter("rigidbody.velocity.x", "-0.2"));
        auto* outline = user->window.findChild<QTreeView*>("outline");
        ++gestures;
        QTest::mouseClick(outline->viewport(), Qt::LeftButton, {},
                          outline->visualRect(outline->model()->index(0, 0)).center());
        QVERIFY(press("plot:momentum") && pauseAfter(1));
        QCOMPARE_LE(gestures, 15);

        const Chart& velocity = *chartOf({scene().bodies[1].id, "velocity.x"});
        QCOMPARE(velocity.curves().size(), 2U);
        VERIFY_NEAR(velocity.points(1).front().y(), -0.2, 1e-9);
        VERIFY_NEAR(velocity.points(0).back().y(), -0.2, 1e-4);
        VERIFY_NEAR(velocity.points(1).back().y(), 0, 1e-4);
        const double momentum = -0.2 * massProperties(scene().bodies[2]).mass;
        for (const QPointF& point : chartOf({Id::World, "momentum.x"})->points(0)) {
            VERIFY_NEAR(point.y(), momentum, 1e-9);
        }
        VERIFY_NEAR(readOff("momentum"), momentum, 1e-5);
    }

    void aWeightPullsABlockUpASlope() {
        QVERIFY(newPlanarScene() && chooseFromPalette("palette-apparatus", "tool-ramp"));
        const Vec3 foot(-2 * hand(), 0, 0);
        QVERIFY(drag(foot, foot + 3 * hand() * Vec3(0.87, 0, 0.49), Qt::ControlModifier));
        const Body ramp = scene().bodies.at(1);
        VERIFY_NEAR((ramp.pose.orientation * Vec3::UnitZ()).z(), std::cos(pi / 6), 1e-12);
        key(Qt::Key_2);
        QVERIFY(click(ramp.pose.toWorld({hand(), 0, 0})) && click({1.3 * hand(), 0, 0.9 * hand()}));
        QVERIFY(chooseFromPalette("palette-joints", "tool-pulley") && drag(placeOf(2), placeOf(3)));
        key(Qt::Key_Period);

        // T = m1 m2 g (1 + sin a + mu cos a) / (m1 + m2)
        const double block = massProperties(scene().bodies[2]).mass;
        const double weight = massProperties(scene().bodies[3]).mass;
        const double resistance =
            std::sin(pi / 6) + scene().bodies[2].material.friction * std::cos(pi / 6);
        QVERIFY(weight > resistance * block);
        VERIFY_NEAR(readOff("force"), block * weight * g * (1 + resistance) / (block + weight),
                    1e-3);
        QCOMPARE_LE(gestures, 12);
    }

    void fortyDominoesOnACurveTopple() {
        QVERIFY(command("dominoes"));
        std::vector<Vec3> curve;
        for (int i = 0; i <= 100; ++i) {
            const double angle = 1.8 * pi * i / 100;
            curve.emplace_back(2.4 * hand() * Vec3(std::sin(angle), -std::cos(angle), 0));
        }
        QVERIFY(draw(curve));
        QVERIFY(scene().bodies.size() > 40);
        QCOMPARE(scene().bodies.back().appearance.group, "dominoes");
        key(Qt::Key_Space);
        const auto lastTilt = [&] {
            return readChannel(*run().frame(), {scene().bodies.back().id, "tilt"});
        };
        QVERIFY(test::eventually([&] { return lastTilt() > 1 || run().frame()->time > 15; }));
        QVERIFY(lastTilt() > 1);
        QCOMPARE_LE(gestures, 10);
    }

    void aBallRoundsALoop() {
        QVERIFY(newPlanarScene() && command("smooth curve"));
        const double radius = 0.6 * hand();
        const Vec3 bottom(0, 0, 0.1 * hand());
        const Vec3 top = bottom + radius * Vec3(-3, 0, 2.9);
        std::vector<Vec3> track;
        for (int i = 0; i < 40; ++i) { // a parabola down to the loop
            const double left = 1.12 * (1 - i / 40.0);
            track.emplace_back(bottom + radius * Vec3(-3 * left, 0, 2.9 * left * left));
        }
        for (int i = 0; i <= 60; ++i) {
            const double angle = 4 * pi / 3 * i / 60;
            track.emplace_back(bottom + radius * Vec3(std::sin(angle), 0, 1 - std::cos(angle)));
        }
        QVERIFY(draw(track));
        key(Qt::Key_1);
        QVERIFY(drag(top, top + Vec3(0.15 * radius, 0, 0)) && enter("material.friction", "0"));
        QVERIFY(pauseAfter(1));
        QCOMPARE_LE(gestures, 12);

        const auto& samples = run().recording().samples();
        const auto ball = [&](const Frame& frame, const char* quantity) {
            return readChannel(frame, {scene().bodies.at(2).id, quantity});
        };
        const auto highest = std::ranges::find_if(samples, [&](const Frame& frame) {
            return ball(frame, "velocity.x") < 0 && ball(frame, "velocity.z") < 0;
        });
        QVERIFY(highest != samples.end());
        QVERIFY(ball(*highest, "position.z") > 1.6 * radius);
        const double drop = placeOf(2).z() - ball(*highest, "position.z");
        VERIFY_NEAR(ball(*highest, "speed") / std::sqrt(2 * g * drop), 1, 1e-3);
    }
};

POLHODE_TEST(LessonsTest);

} // namespace polhode::ui

#include "lessons_test.moc"
