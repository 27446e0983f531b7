#include "tests/support/models.h"
#include "tests/support/test.h"
#include "tests/ui/drop.h"
#include "tests/ui/shell/user.h"
#include "ui/measure/import_dialog.h"
#include "ui/view/scene_view.h"

namespace polhode::ui {

class DataImportTest : public QObject {
    Q_OBJECT

    std::unique_ptr<test::User> user_;

    QString write(const QString& name, const QByteArray& bytes) const {
        return QString::fromStdString(test::writeFile(user_->folder.filePath(name), bytes));
    }

    void drop(const QStringList& files) const {
        test::dropFiles(user_->window.view().surface(), files);
    }

    static bool acceptPreview() {
        const auto shown = [] {
            return qobject_cast<ImportDialog*>(QApplication::activeModalWidget());
        };
        if (!QTest::qWaitFor([&] { return shown() != nullptr; })) {
            return false;
        }
        QTest::keyClick(shown(), Qt::Key_Return);
        return true;
    }

    const std::vector<SharedMeasurement>& measurements() const {
        return user_->document.measurements().all();
    }

private Q_SLOTS:
    void init() {
        user_ = std::make_unique<test::User>();
        QVERIFY(user_->sitDown());
    }

    void cleanup() { user_.reset(); }

    void droppedTablesArePreviewedInTurn() {
        drop({write("a.CSV", "0,1\n1,2"), write("plain.polhode", R"({"title": "Plain"})"),
              write("b.dat", "0 3\n1 4")});
        QVERIFY(acceptPreview() && acceptPreview());
        QCOMPARE(user_->document.scene().title, "Plain");
        QCOMPARE(measurements().size(), 2);
        QCOMPARE(measurements().back()->data, (Series{{0, 1}, {3, 4}}));
    }

    void anEncodingIsAskedFor() {
        user_->willChooseFile(write("excel.csv", "t (s);w (\xb0/s)\n0;180\n1;90"));
        user_->willAccept();
        user_->willAccept();
        user_->press(Qt::Key_I, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(user_->finishDialogs());
        VERIFY_NEAR(measurements().at(0)->data.y.front(), pi, 1e-12);
    }

    void aFileThatIsNoTableIsExplained() {
        user_->willChooseFile(write("two.txt", "0,1\nagain\n0,2"));
        user_->willAnswer(QMessageBox::Ok);
        user_->press(Qt::Key_I, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(user_->finishDialogs());
        QVERIFY2(user_->lastMessage().contains("two.txt: line 2"),
                 qPrintable(user_->lastMessage()));
        QVERIFY(measurements().empty());
    }
};

POLHODE_TEST(DataImportTest);

} // namespace polhode::ui

#include "data_import_test.moc"
