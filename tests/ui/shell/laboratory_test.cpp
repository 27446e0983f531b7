#include "physics/run/channels.h"
#include "physics/scene/things.h"
#include "tests/support/test.h"
#include "tests/ui/shell/counted_user.h"
#include "ui/charts/chart.h"
#include "ui/charts/chart_panel.h"
#include "ui/inspector/outline/outline.h"

#include <QApplication>
#include <QLineEdit>
#include <QSlider>

namespace polhode::ui {

/// Formulas, fields, fluids and machines, built from a new scene by mouse and keys alone.
class LaboratoryTest : public QObject, CountedUser {
    Q_OBJECT

    QLineEdit* box(const QString& name) const {
        return user->window.findChildren<QLineEdit*>(name).back();
    }

    void selectWorld() {
        ++gestures;
        auto* outline = user->window.findChild<QTreeView*>("outline");
        QTest::mouseClick(outline->viewport(), Qt::LeftButton, {},
                          outline->visualRect(outline->model()->index(0, 0)).center());
    }

    /// One drag of the knob, to a share of its travel.
    void slide(const QString& name, double share) {
        ++gestures;
        auto* slider = user->window.findChild<QSlider*>("slider:" + name);
        constexpr int knob = 15;
        const auto at = [&](double part) {
            return QPoint(knob / 2 + static_cast<int>(std::lround(part * (slider->width() - knob))),
                          slider->height() / 2);
        };
        QTest::mousePress(slider, Qt::LeftButton, {},
                          at(static_cast<double>(slider->value()) / slider->maximum()));
        QTest::mouseMove(slider, at(0.3));
        QTest::mouseMove(slider, at(share));
        QTest::mouseRelease(slider, Qt::LeftButton, {}, at(share));
    }

    double swingOf(const Channel& channel) const {
        double low = infinity;
        double high = -infinity;
        for (const Frame& sample : run().recording().samples()) {
            low = std::min(low, readChannel(sample, channel));
            high = std::max(high, readChannel(sample, channel));
        }
        return high - low;
    }

private Q_SLOTS:
    void init() { QVERIFY(start()); }

    void cleanup() {
        qInfo("%d gestures", gestures);
        user.reset();
    }

    void aSliderDrivesASpringToResonance() {
        QVERIFY(newPlanarScene());
        key(Qt::Key_2);
        QVERIFY(click({0, 0, 1.5 * hand()}));
        key(Qt::Key_6);
        QVERIFY(drag(placeOf(1), placeOf(1) + Vec3(0, 0, 1.5 * hand())));
        QVERIFY(command("add force") && drag(placeOf(1), placeOf(1) + Vec3(0, 0, -0.5 * hand())));
        QVERIFY(typeFormula("force.z", "=0.05*sin(20*w*t)") && press("add-sliders"));
        const double natural = std::sqrt(std::get<Spring>(scene().joints.at(0).type).stiffness /
                                         massProperties(scene().bodies[1]).mass);
        const int steps = user->document.undoStack().count();
        slide("w", natural / 20 / 2);
        QCOMPARE(user->document.undoStack().count(), steps + 1);
        VERIFY_NEAR(20 * scene().parameters.at(0).value, natural, 0.15);
        QVERIFY(pauseAfter(2));
        QCOMPARE_LE(gestures, 15);
        // At resonance the drive keeps in step with the bounce that the weight starts, and with its
        // own:
        // its work is F^2 t^2 / 8m - F g t / 2w.
        const double time = run().frame()->time;
        const double work = square(0.05 * time) / (8 * massProperties(scene().bodies[1]).mass) -
                            0.05 * 9.81 * time / (2 * natural);
        VERIFY_NEAR(run().frame()->world.ledger.drive() / work, 1, 0.1);
    }

    void aMoonOrbits() {
        QVERIFY(command("new space") && user->settle());
        key(Qt::Key_1);
        QVERIFY(click({0, 0, 0}) && enter("rigidbody.mass", "1e9") && click({1.5 * hand(), 0, 0}));
        const double radius = (placeOf(1) - placeOf(0)).norm();
        const double speed = std::sqrt(6.6743e-11 * 1e9 / radius);
        QVERIFY(enter("rigidbody.velocity.z", QString::number(speed)) &&
                pauseAfter(2 * pi * radius / speed));
        QCOMPARE_LE(gestures, 10);
        VERIFY_NEAR(swingOf({scene().bodies[1].id, "position.z"}), 2 * radius, 2e-3 * radius);
    }

    void aBlockFloats() {
        key(Qt::Key_8);
        QVERIFY(click({0, 0, 0}));
        key(Qt::Key_2);
        QVERIFY(click({0, 0, 0}) && enter("rigidbody.mass", "50 g"));
        key(Qt::Key_Space);
        QCOMPARE_LE(gestures, 6);
        const double surface = scene().fluids.at(0).position.z();
        QVERIFY(
            test::eventually([&] { return run().frame()->bodies[1].centerOfMass.z() > surface; }));
    }

    void aFormulaIsCompletedMarkedAndUndone() {
        key(Qt::Key_1);
        QVERIFY(click({0, 0, 0}) && typeFormula("rigidbody.mass", "=2*ba\tshape.rad\t*4"));
        QCOMPARE(box("formula:rigidbody.mass")->text(), "=2*ball.shape.radius*4");
        const double radius = std::get<Sphere>(scene().bodies[1].shape).radius;
        VERIFY_NEAR(box("rigidbody.mass")->text().toDouble(), 8 * radius, 1e-9);
        QVERIFY(typeFormula("formula:rigidbody.mass", "=1 + bal.speed"));
        QCOMPARE(box("formula:rigidbody.mass")->selectedText(), "bal.speed");
        key(Qt::Key_Escape);
        QVERIFY(enter("shape.radius", "0.1") && scene().bodies[1].rigidbody->mass == 0.8);
        QVERIFY(enter("rigidbody.mass", "3") && scene().formulas.empty() &&
                box("formula:rigidbody.mass")->isHidden());
        key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(scene().formulas.size(), 1U);
    }

    void aSliderTiltsARampWithItsLoad() {
        QVERIFY(newPlanarScene() && command("ramp") &&
                drag({-hand(), 0, 0}, {hand(), 0, 0.5 * hand()}));
        key(Qt::Key_2);
        QVERIFY(click(scene().bodies.at(1).pose.toWorld({hand(), 0, 0})));
        user->document.selection().set({scene().bodies[1].id});
        QVERIFY(typeFormula("orientation.y", "=a/2") && press("add-sliders"));
        QCOMPARE(box("formula:orientation.y")->text(), "=a/2");
        slide("a", 0.25);
        VERIFY_NEAR(scene().parameters.at(0).value, 0.5, 0.01);
        QVERIFY(user->settle());
        VERIFY_NEAR(std::abs((scene().bodies[2].pose.orientation * Vec3::UnitZ()).x()),
                    std::sin(scene().parameters[0].value / 2), 1e-9);
    }

    void aMeterThatIsAddedLaterChartsTheWholeRun() {
        QVERIFY(newPlanarScene());
        key(Qt::Key_1);
        QVERIFY(click({0, 0, 3 * hand()}) && pauseAfter(0.1) && command("meter") &&
                typeFormula("formula:formula", "=2 N*ball.speed"));
        const Chart& chart = *user->window.charts().charts().back();
        QCOMPARE(chart.curves().front().unit.symbol, "W");
        const QPointF point = chart.points(0).back();
        QVERIFY(chart.points(0).front().x() == 0 && point.x() > 0.09);
        VERIFY_NEAR(point.y(), 2 * 9.81 * point.x(), 1e-9);
    }

    void wheelsThatTouchMeshAndOthersGetABelt() {
        QVERIFY(newPlanarScene());
        key(Qt::Key_1);
        QVERIFY(click({0, 0, 2 * hand()}));
        const double radius = std::get<Sphere>(scene().bodies[1].shape).radius;
        QVERIFY(click({2.2 * radius, 0, 2 * hand()}) && click({-3 * hand(), 0, 2 * hand()}) &&
                enter("shape.radius", QString::number(2 * radius)));
        QVERIFY(command("gears") && drag(placeOf(1), placeOf(2)) && drag(placeOf(1), placeOf(3)));
        QCOMPARE(scene().joints.size(), 5U);
        VERIFY_NEAR(std::get<Gear>(scene().joints[2].type).ratio, -1, 1e-9);
        VERIFY_NEAR(std::get<Gear>(scene().joints[4].type).ratio, 0.5, 1e-9);
    }

    void aDrawnTrackGetsACarThatRidesIt() {
        QVERIFY(newPlanarScene() && command("track"));
        std::vector<Vec3> dip;
        for (int i = -20; i <= 20; ++i) {
            dip.emplace_back(hand() * Vec3(i / 10.0, 0, 0.5 + i * i / 200.0));
        }
        QVERIFY(draw(dip) && pauseAfter(0.6));
        QVERIFY(swingOf({scene().bodies.at(1).id, "position.x"}) > 3 * hand());
        VERIFY_NEAR(run().frame()->world.residual() / run().frame()->world.startingEnergy, 0, 1e-4);
    }
};

POLHODE_TEST(LaboratoryTest);

} // namespace polhode::ui

#include "laboratory_test.moc"
