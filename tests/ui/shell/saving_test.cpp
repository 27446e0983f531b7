#include "physics/io/scene_file.h"
#include "tests/support/models.h"
#include "tests/support/test.h"
#include "tests/ui/shell/user.h"

#include <QMenu>

namespace polhode::ui {

class SavingTest : public QObject {
    Q_OBJECT

    std::unique_ptr<test::User> user_;

    QString file() const { return user_->folder.filePath("ramp mu 0.3.polhode"); }
    std::string titleOnDisk() const { return readSceneFile(file().toStdString()).title; }

    void retitle(const char* title) const {
        user_->document.edit("Retitle", [&](Scene& scene) { scene.title = title; });
    }

    bool save() const {
        user_->press(Qt::Key_S, Qt::ControlModifier);
        return user_->finishDialogs();
    }

private Q_SLOTS:
    void init() {
        user_ = std::make_unique<test::User>();
        QVERIFY(user_->sitDown());
    }

    void cleanup() { user_.reset(); }

    void aNameWithAPointGetsItsSuffix() {
        user_->willChooseFile(user_->folder.filePath("ramp mu 0.3"));
        QVERIFY(save());
        QCOMPARE(user_->document.path(), file());
    }

    void aFileThatChangedOnDiskIsAskedAbout() {
        user_->document.save(file());
        retitle("Mine");
        QVERIFY(save());
        QCOMPARE(titleOnDisk(), "Mine");
        test::writeFile(file(), R"({"title": "Theirs"})");
        retitle("Mine again");
        user_->willAnswer(QMessageBox::Cancel);
        QVERIFY(save());
        QCOMPARE(titleOnDisk(), "Theirs");
        user_->willAnswer(QMessageBox::Yes);
        QVERIFY(save());
        QCOMPARE(titleOnDisk(), "Mine again");
    }

    void aNumberThatCouldMeanTwoThingsOffersBoth() {
        user_->document.select({Id::World});
        QVERIFY(user_->type("air_density", "1,200"));
        user_->press(Qt::Key_Return);
        auto* menu = user_->window.findChild<QMenu*>("readings");
        QVERIFY(menu != nullptr && menu->isVisible());
        QCOMPARE(user_->document.scene().world.airDensity, 0);
        QCOMPARE(menu->actions().at(0)->text(), "1.2");
        QTest::mouseClick(menu, Qt::LeftButton, {},
                          menu->actionGeometry(menu->actions().at(1)).center());
        QCOMPARE(user_->document.scene().world.airDensity, 1200);
    }
};

POLHODE_TEST(SavingTest);

} // namespace polhode::ui

#include "saving_test.moc"
