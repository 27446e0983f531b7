#include "physics/run/channels.h"
#include "physics/scene/property_path.h"
#include "tests/support/test.h"
#include "tests/ui/inspector/inspector_rig.h"

namespace polhode::ui {

/// Edits that change which rows a thing has: its type, and the parts that come and go.
class PartsTest : public QObject, private InspectorRig {
    Q_OBJECT

    void hangTheBall() const {
        document().edit("Hang", [id = document().freshId()](Scene& scene) {
            scene.bodies[0].pose.position = {0, 0, -2};
            scene.bodies[0].rigidbody->mass = 1;
            scene.tops[0].position.x() = 3;
            scene.joints.push_back({.id = id, .name = "rod", .a = scene.bodies[0].id});
        });
        document().selection().set({joint().id});
    }

    const Joint& joint() const { return document().scene().joints.at(0); }

private Q_SLOTS:
    void init() { openABallAndATop(); }

    void changesTheShapeAndItsParts() {
        document().selection().set({ball().id});
        QTest::keyClick(find<QComboBox>("shape.type"), Qt::Key_B);
        QVERIFY(std::holds_alternative<Box>(ball().shape));
        QCOMPARE(find("shape.size.x")->text(), "0.16");
        find<QAbstractButton>("remove rigidbody")->click();
        QVERIFY(!ball().rigidbody);
        find<QAbstractButton>("add collider")->click();
        QVERIFY(ball().collider == ball().shape);
    }

    void everyShapeStartsOutValid() {
        document().selection().set({ball().id});
        for (const char* type : {"ellipsoid", "box", "cylinder", "capsule", "cone", "prism",
                                 "lathe", "hull", "compound", "segment", "plane", "bowl"}) {
            choose("shape.type", type);
            QCOMPARE(reasons(), "");
            QVERIFY(getProperty(document().scene(), ball().id, "shape.type") == Value(type));
        }
        click("add shape.profile");
        enter("shape.profile.2.z", "9 cm");
        QCOMPARE(std::get<Bowl>(ball().shape).points.at(2).y(), 0.09);
        click("remove shape.profile");
        QVERIFY(std::get<Bowl>(ball().shape).profile == BowlProfile::Parabolic);
    }

    void addsAndRemovesPointsAndParts() {
        document().selection().set({ball().id});
        choose("shape.type", "prism");
        click("shape.outline.2.add");
        enter("shape.outline.3.x", "-30 cm");
        click("shape.outline.0.remove");
        const std::vector<Vec2> outline{{0.16, -0.08}, {-0.16, 0.08}, {-0.3, 0}};
        QVERIFY(std::get<Prism>(ball().shape).outline == outline);
        click("shape.outline.0.remove");
        QVERIFY(reasons().contains("at least three"));

        choose("shape.type", "compound");
        click("add shape.parts");
        QVERIFY(std::get<Prism>(std::get<Compound>(ball().shape).parts.at(0).shape).outline ==
                outline);
        click("remove shape.parts");
        QVERIFY(std::holds_alternative<Sphere>(std::get<Compound>(ball().shape).parts.at(0).shape));
    }

    void editsAJointAndMeasuresIt() {
        hangTheBall();
        QVERIFY(runTo(0.1));
        QCOMPARE(find<QLabel>("live.force")->text(), "9.81 N");
        QCOMPARE(find<QLabel>("live.length")->text(), "2 m");
        document().run().reset();
        for (const char* type : {"rope", "spring", "pulley", "ball", "weld", "slider", "hinge"}) {
            choose("type", type);
            QCOMPARE(reasons(), "");
        }
        QVERIFY(joint().anchorA == Vec3(0, 0, 2));
        click("add limits");
        enter("limits.high", "30");
        QCOMPARE(std::get<Hinge>(joint().type).limits->y(), pi / 6);
        click("add motor");
        QCOMPARE(find("motor.speed")->text(), "60");
        click("remove limits");
        click("remove motor");
        QVERIFY(!std::get<Hinge>(joint().type).limits && !std::get<Hinge>(joint().type).motor);
        choose("b", "ball");
        QVERIFY(reasons().contains("same as a"));
        choose("b", "red");
        QVERIFY(joint().b == top().id);
    }

    void aJointOfAnotherTypeLeavesNoStaleChannel() {
        hangTheBall();
        click("plot:length");
        click("plot:force");
        choose("type", "hinge");
        QVERIFY(find<QAbstractButton>("plot:force")->isChecked());
        for (const ChartSettings& chart : document().scene().view.charts) {
            for (const Channel& channel : chart.channels) {
                QVERIFY(quantityOf(document().scene(), channel) != nullptr);
            }
        }
    }
};

POLHODE_TEST(PartsTest);

} // namespace polhode::ui

#include "parts_test.moc"
