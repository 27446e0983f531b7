#include "physics/io/scene_file.h"
#include "tests/support/models.h"
#include "tests/support/runs.h"
#include "tests/support/test.h"
#include "tests/ui/shell/user.h"
#include "ui/shell/files/recovery.h"

#include <QPushButton>
#include <QSignalSpy>
#include <QUndoStack>

namespace polhode::ui {

class RecoveryTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> home_;

    QString folder() const { return home_->filePath("recovery"); }
    QString file() const { return home_->filePath("mine.polhode"); }
    QStringList copies() const { return QDir(folder()).entryList({"*.polhode"}); }

    static void retitle(Document& document) {
        document.edit("Retitle", [](Scene& scene) { scene.title = "An hour's work"; });
    }

    bool crashWithUnsavedWork() const {
        Document document;
        const Recovery recovery(document, folder());
        document.save(file());
        retitle(document);
        return test::eventually([this] { return copies().size() == 1; });
    }

private Q_SLOTS:
    void init() { home_ = std::make_unique<QTemporaryDir>(); }

    void lostWorkComesBackUnsaved() {
        QVERIFY(crashWithUnsavedWork());
        test::User user;
        Recovery recovery(user.document, folder());
        user.window.offerRecovery(recovery);
        QVERIFY(user.sitDown());
        auto* recover = user.window.findChild<QPushButton*>("recover");
        QVERIFY(recover->isVisible());
        QTest::mouseClick(recover, Qt::LeftButton);
        QCOMPARE(user.document.scene().title, "An hour's work");
        QCOMPARE(user.document.path(), file());
        QVERIFY(user.window.isWindowModified());
        QVERIFY(!recover->isVisible());
        QCOMPARE(readSceneFile(file().toStdString()).title, "");
        QCOMPARE(copies().size(), 1); // it is safe from a second crash at once
        user.document.save(file());
        QVERIFY(QDir(folder()).isEmpty());
    }

    void workFromAnotherComputerIsOfferedWithoutItsModel() {
        test::writeFile(
            folder() + "/a.polhode",
            R"({"bodies": [{"name": "b", "shape": {"type": "mesh", "file": "/gone.obj"}}]})");
        test::writeFile(folder() + "/a.lock", "1\npolhode\nanother-computer\nits-id\nits-boot\n");
        Document document;
        Recovery recovery(document, folder());
        QVERIFY(test::eventually([&] { return recovery.findLost().has_value(); }));
        recovery.restoreLost();
        QCOMPARE(document.scene().bodies.at(0).name, "b");
    }

    void aLiveWindowsWorkIsNotOffered() {
        Document first;
        Document second;
        Recovery ofFirst(first, folder());
        Recovery ofSecond(second, folder());
        retitle(first);
        QVERIFY(test::eventually([this] { return copies().size() == 1; }));
        QVERIFY(!ofSecond.findLost());
        QVERIFY(!ofFirst.findLost());
        first.undoStack().undo();
        QVERIFY(copies().empty());
    }

    void onlyOneWindowOffersLostWork() {
        QVERIFY(crashWithUnsavedWork());
        Document document;
        Recovery first(document, folder());
        Recovery second(document, folder());
        QVERIFY(first.findLost());
        QVERIFY(!second.findLost());
        second.discardLost();
        QCOMPARE(copies().size(), 1);
        first.discardLost();
        QVERIFY(QDir(folder()).isEmpty());
    }

    void aFolderThatCannotBeWrittenIsReported() {
        Document document;
        document.save(file());
        const Recovery recovery(document, file() + "/recovery");
        const QSignalSpy failures(&recovery, &Recovery::failed);
        retitle(document);
        QVERIFY(test::eventually([&] { return !failures.empty(); }));
        QVERIFY(failures.front().front().toString().contains(file()));
    }
};

POLHODE_TEST(RecoveryTest);

} // namespace polhode::ui

#include "recovery_test.moc"
