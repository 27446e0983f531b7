#include "physics/run/simulation/simulation.h"
#include "tests/support/test.h"
#include "tests/ui/view/view_rig.h"
#include "ui/view/overlays/overlays.h"

namespace polhode::ui {

class OverlaysTest : public QObject {
    Q_OBJECT

    static Scene slidingBall() {
        Scene scene = sceneWith({ballAt(firstId, 0, {40, 40, 220})});
        scene.bodies[1].rigidbody = {.mass = 2, .velocity = {1.5, 0, 0}};
        return scene;
    }

private Q_SLOTS:
    void aFreeBodyDiagramIsLabelledAndToScale() {
        QLocale::setDefault(QLocale::c());
        const Frame frame = Simulation(slidingBall()).frame();
        const Sketch sketch = physicsSketch({.velocity = true, .forces = true}, frame, {},
                                            Camera({.orthographic = true}), {}, DisplayUnits());
        QStringList texts;
        for (const Label& label : sketch.labels) {
            texts << label.text;
        }
        QCOMPARE(texts, QStringList({"weight 19.6 N", "normal 19.6 N", "friction 9.81 N",
                                     "velocity 1.5 m/s"}));
        const auto arrow = [&](std::size_t i) -> Vec3 {
            return sketch.strokes[i].points[1] - sketch.strokes[i].points[0];
        };
        VERIFY_NEAR((arrow(0) + arrow(1)).norm(), 0, 1e-6);
        VERIFY_NEAR(arrow(2).x() / arrow(0).z(), 0.5, 1e-4);
    }

    void theOverlaysChangeThePicture() {
        ViewRig rig;
        QVERIFY(rig.show());
        Scene scene = slidingBall();
        scene.bodies[1].rigidbody->angularVelocity = {0, 3, 9};
        QVERIFY(rig.open(scene));
        for (const char* name : {"view-velocity", "view-forces", "view-angular-momentum",
                                 "view-center-of-mass", "view-contacts", "view-polhode"}) {
            const QImage before = rig.view.grabFramebuffer();
            auto* action = rig.view.findChild<QAction*>(name);
            action->trigger();
            QVERIFY2(rig.view.grabFramebuffer() != before, name);
            action->trigger();
        }
    }
};

POLHODE_TEST(OverlaysTest);

} // namespace polhode::ui

#include "overlays_test.moc"
