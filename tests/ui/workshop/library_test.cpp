#include "physics/core/error.h"
#include "physics/io/file_bytes.h"
#include "tests/support/models.h"
#include "tests/support/test.h"
#include "tests/ui/workshop/workshop_rig.h"

#include <QMessageBox>

#include <thread>

namespace polhode::ui {

class LibraryTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> folder_;

    QString file() const { return folder_->filePath("library.json"); }

    std::unique_ptr<test::WorkshopRig> openWorkshop() const {
        auto rig = std::make_unique<test::WorkshopRig>(file());
        rig->workshop.openForNewTop();
        if (!rig->isUp()) {
            qFatal("the workshop did not open");
        }
        return rig;
    }

    static void addDisc(Library& library, const std::string& name) {
        library.change([&](Catalogue& contents) { contents.put(Shelf::Discs, name, "", {}); });
    }

private Q_SLOTS:
    void init() { folder_ = std::make_unique<QTemporaryDir>(); }

    void aShapedPartKeepsItsModelWhenTheFileIsGone() {
        const QString model = folder_->filePath("wedge.obj");
        Top top;
        top.layer.part.shape = Mesh{test::writeFile(model, test::wedgeObj()), 0.01};
        Library(file()).change([&](Catalogue& all) { all.put(Shelf::Layers, "Wedge", "", top); });
        QVERIFY(QFile::remove(model));

        const auto rig = openWorkshop();
        rig->choose(Shelf::Layers, "Wedge");
        VERIFY_NEAR(heightOf(rig->top().layer.part), 0.03, 1e-9);
        QVERIFY(!rig->workshop.grab().isNull());
    }

    void partsAndTopsSurviveARestart() {
        auto rig = openWorkshop();
        rig->turnTo(Shelf::Discs);
        rig->type("disc.mass", "19,25");
        QVERIFY(rig->name("save", Shelf::Discs, "<b>Lead</b> \"1\""));
        QVERIFY(rig->name("save", Shelf::Tops, "match"));
        const Top built = rig->top();
        QCOMPARE(built.disc.part.label, "<b>Lead</b> \"1\"");
        rig.reset();

        rig = openWorkshop();
        rig->choose(Shelf::Discs, built.disc.part.label);
        QCOMPARE(rig->top().disc.part.mass, 0.01925);
        rig->choose(Shelf::Tops, builtInCatalogue().tops.back().name);
        rig->choose(Shelf::Tops, "match");
        QVERIFY(rig->top() == built);
    }

    void renamesAndDeletesOnlyTheUsersOwn() {
        const auto rig = openWorkshop();
        QVERIFY(!rig->widget<QPushButton>("rename:driver").isEnabled());
        QVERIFY(!rig->widget<QPushButton>("delete:driver").isEnabled());
        QVERIFY(rig->name("save", Shelf::Drivers, "one"));
        QVERIFY(rig->name("save", Shelf::Drivers, "two"));
        QVERIFY(!rig->name("rename", Shelf::Drivers, "one"));
        rig->type("entry-name", "three");
        QVERIFY(rig->lists(Shelf::Drivers, "three") && !rig->lists(Shelf::Drivers, "two"));

        rig->click("delete:driver");
        for (QAbstractButton* button : rig->workshop.findChild<QMessageBox*>()->buttons()) {
            if (button->text() == "Delete") {
                QTest::mouseClick(button, Qt::LeftButton);
            }
        }
        const Library saved(file());
        QCOMPARE(saved.contents().drivers.size(), 1U);
        QCOMPARE(saved.contents().drivers[0].name, "one");
    }

    void anotherWindowsEntryIsNotReplacedUnasked() {
        const auto rig = openWorkshop();
        Library other(file());
        addDisc(other, "shared");
        rig->turnTo(Shelf::Discs);
        rig->type("disc.mass", "31");
        QVERIFY(!rig->name("save", Shelf::Discs, "shared"));
        QVERIFY(Library(file()).contents() == other.contents());
        QTest::keyClick(&rig->widget<QLineEdit>("entry-name"), Qt::Key_Return);
        QCOMPARE(Library(file()).contents().discs.at(0).top.disc.part.mass, 0.031);
    }

    void twoWindowsLoseNoSave() {
        const QString path = folder_->filePath("not/made/yet/library.json");
        const auto saveTen = [&](const std::string& stem) {
            Library library(path);
            for (int i = 0; i < 10; ++i) {
                addDisc(library, stem + std::to_string(i));
            }
        };
        std::thread other(saveTen, "a");
        saveTen("b");
        other.join();
        QCOMPARE(Library(path).contents().discs.size(), 20U);
    }

    void aLibraryThatCannotBeReadIsLeftAlone_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("cause");
        QTest::newRow("cut short") << QByteArray("{\n\"discs\": [{\"na") << "line 2";
        QTest::newRow("newer") << QByteArray(R"({"version": 3})") << "a newer Polhode";
    }

    void aLibraryThatCannotBeReadIsLeftAlone() {
        QFETCH(const QByteArray, text);
        QFETCH(const QString, cause);
        Library early(file());
        QFile damaged(file());
        QVERIFY(damaged.open(QIODevice::WriteOnly));
        damaged.write(text);
        damaged.close();
        QVERIFY_THROWS_EXCEPTION(InputError, addDisc(early, "new"));

        const auto rig = openWorkshop();
        const auto& fault = rig->widget<QLabel>("library-fault");
        QVERIFY2(fault.isVisible() && fault.text().contains(file()) && fault.text().contains(cause),
                 qPrintable(fault.text()));
        QVERIFY(!rig->widget<QPushButton>("save:top").isEnabled());
        rig->click("workshop-add");
        QCOMPARE(rig->document.scene().tops.size(), 1U);
        QCOMPARE(readFileBytes(file().toStdString()), text.toStdString());

        QVERIFY(damaged.remove());
        rig->workshop.openForNewTop();
        QVERIFY(fault.isHidden() && rig->name("save", Shelf::Tops, "fresh"));
    }
};

POLHODE_TEST(LibraryTest);

} // namespace polhode::ui

#include "library_test.moc"
