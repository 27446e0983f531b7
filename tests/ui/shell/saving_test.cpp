#include "physics/io/scene_file.h"
#include "physics/run/channels.h"
#include "physics/run/run_alike.h"
#include "tests/support/models.h"
#include "tests/support/runs.h"
#include "tests/support/test.h"
#include "tests/ui/menus.h"
#include "tests/ui/shell/user.h"
#include "ui/document/experiment/experiment.h"
#include "ui/document/experiment/stored.h"
#include "ui/document/new_scene.h"
#include "ui/shell/files/recovery.h"

#include <QDirIterator>
#include <QMenu>
#include <QSignalSpy>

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

    void aKeptRunAndTheOverlaysAreSavedAndRecovered() {
        Document& document = user_->document;
        user_->window.load("example:spin-decay");
        document.run().runTo(0.5);
        QVERIFY(user_->settle());
        document.run().keep();
        document.run().keep();
        document.run().editKept([](std::vector<KeptRun>& runs) {
            runs.back().name = "in air";
            runs.back().color = Qt::red;
        });
        QVERIFY(document.isModified());
        auto* forces = user_->window.findChild<QAction*>("view-forces");
        forces->trigger();
        const auto keptSpin = [&] {
            return readChannel(document.run().kept().at(1).recording.samples().at(40),
                               {document.scene().tops[0].id, "spin"});
        };
        const double spin = keptSpin();
        const QString folder = user_->folder.filePath("recovery");
        {
            const Recovery crashed(document, folder);
            document.experiment().setModified();
            QVERIFY(
                test::eventually([&] { return !QDir(folder, "*.polhode").entryList().empty(); }));
        }
        document.load(newScene());
        QVERIFY(!forces->isChecked());

        Recovery recovery(document, folder);
        QVERIFY(recovery.findLost());
        recovery.restoreLost();
        QVERIFY(keptSpin() == spin && forces->isChecked());
        document.save(file());
        user_->window.load(file());
        QVERIFY(keptSpin() == spin && !document.isModified());
        QCOMPARE(document.run().kept().back().name, "in air");
        QCOMPARE(document.run().kept().back().color, Qt::red);
    }

    /// Those of each released version, as the window saved them.
    void releasedExperimentsOpenWhole() {
        QDirIterator files(QFINDTESTDATA("../../compatibility"), {"experiment_*.polhode"},
                           QDir::Files, QDirIterator::Subdirectories);
        QVERIFY(files.hasNext());
        const auto valuesIn = [](const Scene& scene) {
            return parseJson(*scene.experiment).flatten();
        };
        while (files.hasNext()) {
            const QString stored = files.next();
            const QSignalSpy refusals(&user_->document, &Document::refused);
            user_->window.load(stored);
            QVERIFY2(user_->settle() && refusals.empty(), qPrintable(stored));
            const Json then = valuesIn(readSceneFile(stored.toStdString()));
            const Json now = valuesIn(user_->document.withExperiment(stored));
            for (const auto& [path, value] : then.items()) {
                // A fit's result is worked out again.
                QVERIFY2(now.contains(path) && (now[path] == value || path == "/fit/result"),
                         qPrintable(stored + path.c_str()));
            }
        }
    }

    void aPartThatCannotBeReadIsNotLost() {
        test::writeFile(file(), R"({"experiment": {"sweep": {"runs": 7}, "later": 1}})");
        user_->willAnswer(QMessageBox::Ok);
        user_->window.load(file());
        QVERIFY(user_->finishDialogs() && user_->lastMessage().contains("experiment.sweep"));
        QVERIFY(save());
        QCOMPARE(*readSceneFile(file().toStdString()).experiment,
                 R"({"later":1,"sweep":{"runs":7}})");
    }

    void aStudysSceneIsStillThePresentOneAfterPackingAndOpening() {
        Document& document = user_->document;
        const std::string model =
            test::writeFile(user_->folder.filePath("a.obj"), test::wedgeObj());
        Scene scene{
            .bodies = {{.id = Id{7}, .name = "a", .shape = Mesh{model}, .rigidbody = Rigidbody{}}}};
        scene.joints.push_back({.id = Id{9}, .name = "j", .type = BallJoint{}, .a = Id{7}});
        document.load(scene);
        const Scene studied = document.scene();
        document.edit("Pack", packAssets);
        const Json stored = storedScene(namedAsNow(document, studied), file());
        document.save(file());
        user_->window.load(file());
        const Scene restored = sceneIn(document, stored);
        QVERIFY(playAlike(restored, document.scene()) && !restored.joints[0].anchorB);
    }

    void packingIsOneStep() {
        const std::string model =
            test::writeFile(user_->folder.filePath("a.obj"), test::wedgeObj());
        user_->document.load(
            {.bodies = {{.id = Id::FirstThing, .name = "a", .shape = Mesh{model}}}});
        user_->window.findChild<QAction*>("pack")->trigger();
        user_->document.save(file());
        QVERIFY(QFile::remove(QString::fromStdString(model)));
        QCOMPARE(assetWarnings(readSceneFile(file().toStdString())).size(), 0);
        user_->press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(assetFiles(user_->document.scene()), std::vector{model});
    }

    void aNumberThatCouldMeanTwoThingsOffersBoth() {
        user_->document.selection().set({Id::World});
        QVERIFY(user_->type("air_density", "1,200"));
        user_->press(Qt::Key_Return);
        auto* menu = user_->window.findChild<QMenu*>("readings");
        QVERIFY(menu != nullptr && menu->isVisible());
        QCOMPARE(user_->document.scene().world.airDensity, 0);
        QCOMPARE(menu->actions().at(0)->text(), "1.2");
        test::clickEntry(*menu, menu->actions().at(1));
        QCOMPARE(user_->document.scene().world.airDensity, 1200);
    }
};

POLHODE_TEST(SavingTest);

} // namespace polhode::ui

#include "saving_test.moc"
