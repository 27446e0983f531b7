#include "tests/support/crowds.h"
#include "tests/support/runs.h"
#include "tests/support/test.h"
#include "tests/ui/shell/user.h"

#include <QPushButton>
#include <QUndoStack>

namespace polhode::ui {

class StatusBarTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aSlowRunStaysExactAndIsOfferedFast() {
        test::User user;
        QVERIFY(user.sitDown());
        // Tens of thousands of steps for each second, which no machine keeps up with.
        Scene scene = test::chain(200);
        scene.world.accuracy = Accuracy::Fine;
        scene.joints.back().type = Hinge{};
        scene.bodies.back().rigidbody->angularVelocity = {0, 0, 3000};
        user.document.load(scene);
        auto* offer = user.window.findChild<QPushButton*>("use-fast");
        QVERIFY(offer->isHidden());

        user.document.run().play();
        QVERIFY(test::eventually([&] { return offer->isVisible(); }));
        QCOMPARE(user.document.run().frame()->world.approximateBodies, 0);

        QTest::mouseClick(offer, Qt::LeftButton);
        QCOMPARE(user.document.scene().world.accuracy, Accuracy::Fast);
        QVERIFY(offer->isHidden());
        QVERIFY(test::eventually(
            [&] { return user.document.run().frame()->world.approximateBodies == 200; }));
        user.document.undoStack().undo();
        QCOMPARE(user.document.scene().world.accuracy, Accuracy::Fine);
    }
};

POLHODE_TEST(StatusBarTest);

} // namespace polhode::ui

#include "status_bar_test.moc"
