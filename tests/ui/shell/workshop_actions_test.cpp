#include "tests/support/test.h"
#include "tests/ui/shell/user.h"

#include <QAction>
#include <QPushButton>
#include <QStandardPaths>

namespace polhode::ui {

class WorkshopActionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void buildsATopAndOpensItAgain() {
        QStandardPaths::setTestModeEnabled(true);
        test::User user;
        QVERIFY(user.sitDown());
        auto* refit = user.window.findChild<QAction*>("refit-top");
        QVERIFY(!refit->isEnabled());

        QVERIFY(user.clickButton("open-workshop"));
        auto* workshop = user.window.findChild<QDialog*>("workshop");
        QVERIFY(QTest::qWaitForWindowExposed(workshop));
        const auto* apply = workshop->findChild<QPushButton*>("workshop-apply");
        QVERIFY(!apply->isVisible());
        QTest::mouseClick(workshop->findChild<QPushButton*>("workshop-add"), Qt::LeftButton);
        QCOMPARE(user.document.scene().tops.size(), 1U);

        refit->trigger();
        QVERIFY(apply->isVisible());
    }

    void cleanup() { QStandardPaths::setTestModeEnabled(false); }
};

POLHODE_TEST(WorkshopActionsTest);

} // namespace polhode::ui

#include "workshop_actions_test.moc"
