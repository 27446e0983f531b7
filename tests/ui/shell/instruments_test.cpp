#include "physics/scene/formula/formulas.h"
#include "physics/scene/instrument/readings.h"
#include "tests/support/runs.h"
#include "tests/support/test.h"
#include "tests/ui/shell/counted_user.h"
#include "ui/document/display_units.h"
#include "ui/things/instruments/instrument_marks.h"
#include "ui/view/overlays/overlays.h"
#include "ui/view/overlays/strobes.h"
#include "ui/view/scene_view.h"

namespace polhode::ui {

/// Instruments, placed with the mouse.
class InstrumentsTest : public QObject, CountedUser {
    Q_OBJECT

    const Instrument& last() const { return scene().instruments.back(); }

    double reading(const char* key) const {
        return readChannel(*run().frame(), {last().id, key}, scene());
    }

    /// A few pixels off, as a hand is.
    Vec3 near(const Vec3& point) const { return point + hand() * Vec3(0.03, 0, 0.04); }

    bool dropABall() {
        if (!newPlanarScene()) {
            return false;
        }
        key(Qt::Key_1);
        return click({0, 0, 3 * hand()});
    }

private Q_SLOTS:
    void init() { QVERIFY(start()); }
    void cleanup() { user.reset(); }

    void aRulerSnapsToABodyFollowsItAndIsMovedMidRun() {
        QVERIFY(dropABall() && chooseFromPalette("palette-instruments", "tool-ruler"));
        const Vec3 start = placeOf(1);
        QVERIFY(drag(near(start), start + Vec3(2 * hand(), 0, 0)));
        QCOMPARE(last().a, (Anchor{scene().bodies[1].id, Vec3::Zero()}));
        const double rise = reading("offset.z");
        QVERIFY(pauseAfter(0.1));
        const Frame frame = *run().frame();
        VERIFY_NEAR(reading("offset.z") - rise, start.z() - frame.bodies[1].pose.position.z(),
                    1e-12);

        key(Qt::Key_W);
        QVERIFY(drag(last().b.point, frame.bodies[1].pose.position + Vec3(hand(), 0, 0)));
        QCOMPARE(run().frame()->time, frame.time);
        VERIFY_NEAR(reading("length"), hand(), 0.02 * hand());
    }

    void aGridOverEmptySpaceTakesTheDepthOfItsBody() {
        key(Qt::Key_1);
        QVERIFY(click({0, 2 * hand(), 0}));
        const Vec3 ball = run().frame()->bodies.at(1).centerOfMass;
        const Vec3 origin = ball + Vec3(-2 * hand(), 0, hand());
        QVERIFY(command("numbered grid") && drag(origin, ball + Vec3(2 * hand(), 0, hand())));
        VERIFY_NEAR((last().a.point - ball).dot(last().normal), 0, 1e-9);
        VERIFY_NEAR(last().a.point.z(), origin.z(), 0.3 * hand());
    }

    void aProtractorAndAGridTakeTheExactSlopeOfARamp() {
        QVERIFY(newPlanarScene() && command("ramp") &&
                drag({2 * hand(), 0, 0}, {-2 * hand(), 0, 2 * hand()}));
        const Pose ramp = scene().bodies.at(1).pose;
        const Vec3 top =
            ramp.toWorld({std::get<Prism>(scene().bodies[1].shape).outline.back().x(), 0, 0});
        const double slope = std::asin((top - ramp.position).normalized().z());
        QVERIFY(command("protractor") && drag(near(ramp.position), near(top)));
        VERIFY_NEAR(reading("angle"), slope, 1e-9);

        key(Qt::Key_2);
        QVERIFY(click((top + ramp.position) / 2));
        const Id block = scene().bodies.at(2).id;
        QVERIFY(command("numbered grid") &&
                drag(near(top), top + 0.6 * (ramp.position - top) + Vec3(0, 0, 0.1 * hand())));
        QCOMPARE(last().c.body, block);
        const Vec3 down = axesOf(*run().frame(), last()).orientation.conjugate() * -Vec3::UnitZ();
        VERIFY_NEAR(down.x(), std::sin(slope), 1e-9);
        VERIFY_NEAR(down.y(), -std::cos(slope), 1e-9);

        // The weight is resolved along it.
        const double weight = 9.81 * run().frame()->bodies[2].mass;
        const Sketch arrows =
            physicsSketch({.forces = true, .components = true}, *run().frame(), {&block, 1},
                          user->window.view().camera(), {}, user->document.units());
        const QString wanted = QString("x %1 N").arg(weight * std::sin(slope), 0, 'g', 3);
        QVERIFY2(std::ranges::count(arrows.labels, wanted, &Label::text) == 1, qPrintable(wanted));
    }

    void aLightGateGivesTheSpeedOfAFall() {
        QVERIFY(dropABall() && command("light gate") &&
                drag({-hand(), 0, hand()}, {hand(), 0, 1.04 * hand()}));
        QCOMPARE(last().a.point.z(), last().b.point.z());
        const double fall =
            placeOf(1).z() - std::get<Sphere>(scene().bodies[1].shape).radius - last().a.point.z();
        run().runTo(std::sqrt(2 * fall / 9.81) + 0.005);
        QVERIFY(user->settle());
        VERIFY_NEAR(reading("speed"), std::sqrt(2 * 9.81 * fall), 1e-8);
        VERIFY_NEAR(readOff("speed"), reading("speed"), 1e-3);
    }

    void aLabelShowsALiveValue() {
        QVERIFY(dropABall() && command("label") && click(placeOf(1)) &&
                enter("text", "<b>%1 v =") && typeFormula("formula", "=ball.speed") &&
                enter("unit", "km/h"));
        run().runTo(0.1);
        QVERIFY(user->settle());
        const MarkReading shown = markOf(last(), *run().frame(), user->window.view().camera())
                                      .captions.at(0)
                                      .readings.at(0);
        QCOMPARE(shown.name, "<b>%1 v =");
        QCOMPARE(shown.unit, "km/h");
        VERIFY_NEAR(shown.si, 0.981, 1e-9);
    }

    void aStrobeFlashesAtEqualTimesThatNeedNotBeSamples() {
        QVERIFY(dropABall() && command("strobe") && click(placeOf(1)) &&
                enter("interval", "25 ms"));
        run().runTo(0.11);
        QVERIFY(user->settle());
        const std::vector<Flash> flashes = flashesOf(last(), run().recording(), 0.11);
        QCOMPARE(flashes.size(), 5U);
        for (int k = 0; k < 5; ++k) {
            VERIFY_NEAR(flashes[k].point.z(), placeOf(1).z() - 9.81 / 2 * square(0.025 * k), 1e-10);
        }
        const QImage with = user->window.view().picture({320, 200});
        key(Qt::Key_Delete);
        QVERIFY(user->settle() && scene().instruments.empty());
        QVERIFY(user->window.view().picture({320, 200}) != with);
    }
};

POLHODE_TEST(InstrumentsTest);

} // namespace polhode::ui

#include "instruments_test.moc"
