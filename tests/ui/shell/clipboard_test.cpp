#include "physics/io/scene_file.h"
#include "physics/scene/things.h"
#include "tests/support/deformables.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"
#include "tests/ui/shell/user.h"
#include "ui/document/new_scene.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QUndoStack>

namespace polhode::ui {

class ClipboardTest : public QObject {
    Q_OBJECT

    std::unique_ptr<test::User> user_;

    const Scene& scene() const { return user_->document.scene(); }
    void control(Qt::Key key) { user_->press(key, Qt::ControlModifier); }

private Q_SLOTS:
    void init() {
        Scene pendulum = newScene();
        const Id bob = test::addBody(pendulum, Sphere{0.05}, {0, 0, 0.2}).id;
        pendulum.joints.push_back(
            {.id = nextId(pendulum), .name = "rod", .a = bob, .anchorB = Vec3(0, 0, 0.5)});
        pendulum.forces.push_back(
            {.id = nextId(pendulum), .name = "wind", .body = bob, .force = {1, 0, 0}});
        user_ = std::make_unique<test::User>();
        user_->document.load(pendulum);
        QVERIFY(user_->sitDown());
        user_->document.selection().set({bob});
    }

    void cleanup() { user_.reset(); }

    void aDuplicateStandsBesideWithItsJointAndForce() {
        control(Qt::Key_D);
        control(Qt::Key_D);
        QCOMPARE(scene().bodies.size(), 4U);
        const Body& copy = scene().bodies.back();
        QCOMPARE(copy.name, "body 3");
        VERIFY_NEAR(copy.pose.position.x(), 0.25, 1e-12);
        QCOMPARE(user_->document.selection().ids().front(), copy.id);
        QCOMPARE(scene().forces.back().body, copy.id);
        QCOMPARE(scene().joints.back().a, copy.id);
        VERIFY_NEAR(scene().joints.back().anchorB->x(), 0.25, 1e-12);
        QCOMPARE(user_->document.undoStack().count(), 2);
    }

    void aSoftBodyAloneCanBeDuplicated() {
        Scene cloth = newScene();
        const Id sheet = test::addSheet(cloth, 4, 0.5).id;
        user_->document.load(cloth);
        user_->document.selection().set({sheet});
        control(Qt::Key_D);
        QCOMPARE(scene().softBodies.size(), 2U);
    }

    void cutAndPasteGiveTheSameFile() {
        const std::string before = formatScene(scene());
        control(Qt::Key_A);
        QCOMPARE(user_->document.selection().ids().size(), 3U);
        control(Qt::Key_X);
        QCOMPARE(scene().bodies.size(), 1U);
        control(Qt::Key_V);
        QCOMPARE(formatScene(scene()), before);
    }

    void otherTextIsRefusedAndChangesNothing() {
        const Scene before = scene();
        QGuiApplication::clipboard()->setText("a shopping list");
        user_->willAnswer(QMessageBox::Ok);
        control(Qt::Key_V);
        QVERIFY(user_->finishDialogs());
        QVERIFY(scene() == before);
    }

    void aPastedModelStandsBesideItsOriginal() {
        Scene crate = newScene();
        const Id id = test::addBody(crate, Mesh{"example:crate.obj", 0.1}, {0, 0, 0.2}).id;
        user_->document.load(crate);
        user_->document.selection().set({id});
        control(Qt::Key_C);
        control(Qt::Key_V);
        QCOMPARE(scene().bodies.size(), 3U);
        QVERIFY((scene().bodies[2].pose.position - scene().bodies[1].pose.position).norm() > 0.05);
    }
};

POLHODE_TEST(ClipboardTest);

} // namespace polhode::ui

#include "clipboard_test.moc"
