#include "physics/run/battle/set_down.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"
#include "tests/ui/workshop/workshop_rig.h"
#include "ui/document/new_scene.h"
#include "ui/workshop/section_view.h"

#include <QUndoStack>

namespace polhode::ui {

class WorkshopTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    std::unique_ptr<test::WorkshopRig> rig_;

    void loadStadium(double radius, const Vec3& place) {
        Scene scene = newScene();
        test::addScenery(scene, Bowl{.radius = radius, .depth = radius / 4}, place);
        rig_->document.load(scene);
        rig_->workshop.openForNewTop();
    }

private Q_SLOTS:
    void init() {
        rig_ = std::make_unique<test::WorkshopRig>(folder_.filePath("library.json"));
        rig_->workshop.openForNewTop();
        QVERIFY(rig_->isUp());
    }

    void cleanup() { rig_.reset(); }

    void everyEntryCanBeChosen() {
        for (const Shelf shelf : allShelves) {
            for (const CatalogueEntry& entry : builtInCatalogue().on(shelf)) {
                const Top wanted = fit(shelf, entry.top, rig_->top());
                rig_->choose(shelf, entry.name);
                QVERIFY(fit(Shelf::Tops, rig_->top(), {}) == fit(Shelf::Tops, wanted, {}));
            }
        }
        QCOMPARE(rig_->top().name, builtInCatalogue().tops.back().name);
        QVERIFY(!rig_->document.isModified());
    }

    void theFiguresFollowTheFields() {
        // Three equal drums make a cylinder of 30 g, radius 20 mm and height 30 mm.
        for (const Shelf shelf : partShelves) {
            rig_->turnTo(shelf);
            const QString part = test::WorkshopRig::keyText(shelf);
            rig_->type(part + ".mass", "10");
            rig_->type(part + ".radius", "2 cm");
            rig_->type(part + ".height", "10");
            rig_->type(part + ".inertia", "20");
        }
        QCOMPARE(rig_->figure("mass"), "30 g");
        QCOMPARE(rig_->figure("axial"), "60 g cm²");
        QCOMPARE(rig_->figure("transverse"), "52.5 g cm²");
        QCOMPARE(rig_->figure("center"), "15 mm");
        QVERIFY(rig_->workshop.isVisible());

        const auto& section = rig_->widget<SectionView>("section");
        const double before = section.markPlace().y();
        rig_->type("driver.mass", "40");
        QCOMPARE(rig_->figure("center"), "10 mm");
        QVERIFY(section.markPlace().y() > before);
    }

    void anEditIsMarkedAndCanBeUndone() {
        const Top before = rig_->top();
        const QListWidget& list = rig_->turnTo(Shelf::Layers);
        rig_->type("layer.blades", "17");
        QVERIFY(list.selectedItems().empty());
        QVERIFY(rig_->widget<QLabel>("title:layer").text().endsWith("edited"));
        QTest::keyClick(rig_->workshop.focusWidget(), Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(rig_->top() == before);
        QCOMPARE(list.selectedItems().size(), 1);
    }

    void aRefusedValueHoldsTheTopBack() {
        rig_->turnTo(Shelf::Discs);
        rig_->type("disc.mass", "-3");
        rig_->turnTo(Shelf::Tops);
        rig_->click("workshop-add");
        QVERIFY(rig_->widget<QLineEdit>("disc.mass").isVisible());
        QVERIFY(rig_->document.scene().tops.empty());

        Scene scene = newScene();
        const Id other = test::addTop(scene, 700, 0).id;
        rig_->document.load(scene);
        rig_->workshop.openFor(other);
        QCOMPARE(rig_->widget<QLineEdit>("disc.mass").text(), "16");
    }

    void addsTopsAtFreePlacesInTheStadium() {
        const Vec3 center(1, 2, 0.5);
        loadStadium(0.16, center);
        for (int i = 1; i <= 5; ++i) {
            rig_->workshop.openForNewTop();
            rig_->click("workshop-add");
            QVERIFY(!rig_->workshop.isVisible());
            QCOMPARE(rig_->document.undoStack().count(), i);
        }
        const Scene added = rig_->document.scene();
        for (const Top& top : added.tops) {
            const double r = (top.position - center).head<2>().norm();
            QVERIFY(r + top.layer.part.radius < 0.16 && top.layer == rig_->top().layer);
            VERIFY_NEAR(top.position.z(), 0.5 + 0.04 * square(r / 0.16), 1e-3);
            VERIFY_NEAR(top.spin * 60 / (2 * pi), 8000, 1e-9);
            for (const Top& other : added.tops) {
                QVERIFY(&other == &top ||
                        ((other.position - top.position).norm() > 2 * top.layer.part.radius &&
                         other.appearance.color != top.appearance.color));
            }
        }
        QVERIFY(rig_->document.selection().ids() == std::vector{added.tops.back().id});
    }

    void aStadiumWithNoRoomRefuses() {
        loadStadium(0.02, Vec3::Zero());
        rig_->click("workshop-add");
        QVERIFY(rig_->workshop.isVisible() && !rig_->document.isModified());
    }

    void addsBesideWhatIsOnTheFloor() {
        Scene scene = newScene();
        test::addBody(scene, Box{Vec3::Ones()}, {0, 0, 0.5});
        rig_->document.load(scene);
        rig_->workshop.openForNewTop();
        rig_->click("workshop-add");
        const Vec3 place = rig_->document.scene().tops.at(0).position;
        QVERIFY(place.head<2>().cwiseAbs().maxCoeff() > 0.525);
        VERIFY_NEAR(place.z(), 0, 1e-4);
    }

    void applyKeepsTheLaunch() {
        Scene scene = newScene();
        Top& original = test::addTop(scene, -700, 0.3);
        original.velocity = {0.2, 0, 0};
        original.position = setDown(scene, original);
        rig_->document.load(scene);

        rig_->workshop.openFor(original.id);
        rig_->click("workshop-apply");
        QVERIFY(!rig_->document.isModified());

        rig_->workshop.openFor(original.id);
        const CatalogueEntry& entry = builtInCatalogue().tops.front();
        rig_->choose(Shelf::Tops, entry.name);
        rig_->click("workshop-apply");
        Top wanted = fit(Shelf::Tops, entry.top, original);
        const Top refitted = rig_->document.scene().tops.at(0);
        VERIFY_NEAR(refitted.position.z(), setDown(scene, wanted).z(), 1e-7);
        wanted.position.z() = refitted.position.z();
        QVERIFY(refitted == wanted);
        rig_->document.undoStack().undo();
        QVERIFY(rig_->document.scene() == scene);
    }

    void everyControlIsDescribed() {
        for (const QWidget* control : rig_->workshop.findChildren<QWidget*>()) {
            if (control->inherits("QPushButton") || control->inherits("QLineEdit") ||
                control->inherits("QListWidget") || control->inherits("QComboBox")) {
                QVERIFY2(!control->toolTip().isEmpty() && !control->accessibleName().isEmpty(),
                         qPrintable(control->objectName()));
            }
        }
        QVERIFY(rig_->workshop.width() <= 1280 && rig_->workshop.height() <= 680);
    }
};

POLHODE_TEST(WorkshopTest);

} // namespace polhode::ui

#include "workshop_test.moc"
