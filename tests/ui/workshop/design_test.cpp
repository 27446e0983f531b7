#include "physics/io/stl_writer.h"
#include "physics/scene/top/balance.h"
#include "physics/shapes/shapes.h"
#include "tests/support/test.h"
#include "tests/ui/drop.h"
#include "tests/ui/workshop/workshop_rig.h"
#include "ui/inspector/model_dialog.h"
#include "ui/view/scene_view.h"
#include "ui/workshop/plan_view.h"

#include <QApplication>
#include <QTimer>
#include <QUndoStack>

#include <fstream>

namespace polhode::ui {

class DesignTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    std::unique_ptr<test::WorkshopRig> rig_;

    PlanView& plan() const { return rig_->widget<PlanView>("plan"); }
    const TopPart& layer() const { return rig_->top().layer.part; }
    const Bladed& blades() const { return std::get<Bladed>(layer().shape.value()); }

    QPoint pixelAt(double degrees, double millimetres) const {
        const Vec2 place = Eigen::Rotation2Dd(degrees * pi / 180) * Vec2(millimetres / 1000, 0);
        return plan().toPixel(place).toPoint();
    }

    void drag(const std::vector<QPoint>& pixels) const {
        QTest::mousePress(&plan(), Qt::LeftButton, {}, pixels.front());
        for (const QPoint& pixel : pixels) {
            QTest::mouseMove(&plan(), pixel);
        }
        QTest::mouseRelease(&plan(), Qt::LeftButton, {}, pixels.back());
    }

    /// From 18 mm out to 26 mm, over these azimuths.
    void drawSpiral(double from, double to) const {
        std::vector<QPoint> stroke;
        for (int i = 0; i <= 30; ++i) {
            stroke.push_back(pixelAt(std::lerp(from, to, i / 30.0), std::lerp(18, 26, i / 30.0)));
        }
        drag(stroke);
    }

private Q_SLOTS:
    void init() {
        rig_ = std::make_unique<test::WorkshopRig>(folder_.filePath("library.json"));
        rig_->workshop.openForNewTop();
        QVERIFY(rig_->isUp());
        rig_->turnTo(Shelf::Layers);
        rig_->click("draw:layer");
        QVERIFY(plan().isVisible());
        QCoreApplication::processEvents();
    }

    void cleanup() { rig_.reset(); }

    void oneStrokeIsOneBladeAndOneUndoStep() {
        const Top before = rig_->top();
        drawSpiral(260, 170);
        QVERIFY(blades().blades == 3 && blades().edge.size() == 2);
        VERIFY_NEAR(blades().radius, 0.026, 3e-4);
        VERIFY_NEAR(blades().depth, 0.008, 4e-4);
        VERIFY_NEAR(blades().edge[1].x() - blades().edge[0].x(), 0.75, 0.02);
        QCOMPARE(blades().edge[0].y(), 1); // it was drawn clockwise
        VERIFY_NEAR(massProperties(layer()).mass, 1240 * volumeOf(layer()), 1e-12);
        QCOMPARE(rig_->figure("imbalance"), "Balanced");
        rig_->click("workshop-undo");
        QVERIFY(rig_->top() == before);

        drawSpiral(130, 310);
        QCOMPARE(blades().blades, 2);
    }

    void pointsAreMovedAddedAndRemoved() {
        drag({plan().handlePixels().back().toPoint(), pixelAt(100, 27)});
        VERIFY_NEAR(blades().radius, 0.027, 3e-4);
        VERIFY_NEAR(blades().edge.back().x(), 100.0 / 120, 0.01);
        QTest::mouseDClick(&plan(), Qt::LeftButton, {}, pixelAt(270, 21));
        QCOMPARE(blades().edge.size(), 4U);
        VERIFY_NEAR(blades().edge[1].x(), 0.25, 0.01);
        QTest::mouseClick(&plan(), Qt::RightButton, {}, plan().handlePixels()[1].toPoint());
        QCOMPARE(blades().edge.size(), 3U);

        const Bladed before = blades();
        drag({plan().handlePixels()[2].toPoint(), pixelAt(200, 21)}); // across the next blade
        QVERIFY(blades() == before);
    }

    void aMirroredLayerHasTheMirroredReach() {
        const Shape before = blades();
        rig_->click("mirror:layer");
        VERIFY_NEAR(reachAlong(blades(), {0.6, 0.8, 0}), reachAlong(before, {0.6, -0.8, 0}), 1e-12);
        QVERIFY(Shape(blades()) != before);
    }

    void weightsCureALopsidedLayer() {
        rig_->type("layer.shape.blades", "1");
        QVERIFY(rig_->figure("imbalance").startsWith("Unbalanced"));
        rig_->click("workshop-balance");
        QVERIFY(layer().weights.size() == 1 && imbalanceOf(rig_->top()).isNegligible());
        QCOMPARE(rig_->figure("imbalance"), "Balanced");
        QVERIFY(rig_->name("save", Shelf::Layers, "Snail"));
        QVERIFY(Library(folder_.filePath("library.json")).contents().layers.at(0).top.layer ==
                rig_->top().layer);
        rig_->click("remove-weight:0");
        QVERIFY(layer().weights.empty());
        rig_->click("add-weight:layer");
        QCOMPARE(layer().weights.size(), 1U);
    }

    void aPlainPartKeepsTheMassAndInertiaOfItsShape() {
        const QStringList figures{rig_->figure("mass"), rig_->figure("axial")};
        rig_->click("plain:layer");
        QVERIFY(!layer().shape);
        QCOMPARE((QStringList{rig_->figure("mass"), rig_->figure("axial")}), figures);
    }

    void aDroppedModelBecomesTheDiscOnShowOrElseTheLayer() {
        const QString file = folder_.filePath("printed.stl");
        const double radius = radiusOf(layer());
        {
            std::ofstream out(file.toStdString(), std::ios::binary);
            writeStl(blades(), out);
        }
        QTimer accepter;
        connect(&accepter, &QTimer::timeout, this, [] {
            if (auto* dialog = qobject_cast<ModelDialog*>(QApplication::activeModalWidget())) {
                dialog->accept();
            }
        });
        accepter.start(20);
        for (const auto& [shown, changed] :
             {std::pair(Shelf::Discs, Shelf::Discs), {Shelf::Tops, Shelf::Layers}}) {
            QVERIFY(partOf(rig_->top(), changed).label != "printed");
            rig_->turnTo(shown);
            test::dropFiles(rig_->widget<SceneView>("workshop-view").surface(), {file});
            QCoreApplication::sendPostedEvents();
            const TopPart after = partOf(rig_->top(), changed);
            QCOMPARE(after.label, "printed");
            VERIFY_NEAR(radiusOf(after), radius, 1e-6);
        }
    }

    void aModelComesUprightAndCentredInAnyUnit() {
        const QString file = folder_.filePath("part.stl");
        const Quat yUp = turnAbout(Vec3::UnitX(), -pi / 2);
        for (const auto& [unit, pose] : {std::pair(0.001, Pose{}),
                                         {0.01, Pose{Vec3(0.1, 0.1, 0)}},
                                         {0.0254, Pose{Vec3::Zero(), yUp}},
                                         {1, Pose{}}}) {
            Shape drawn = Compound{{{blades(), pose}}};
            stretchShape(drawn, Vec3::Constant(0.001 / unit));
            {
                std::ofstream out(file.toStdString(), std::ios::binary);
                writeStl(drawn, out);
            }
            const ModelDialog dialog(openModel(file, ModelUse::TopPart), ModelUse::TopPart,
                                     nullptr);
            const TopPart part{.mass = 1, .shape = dialog.partShape()};
            VERIFY_NEAR(radiusOf(part), radiusOf(layer()), 1e-6);
            VERIFY_NEAR(heightOf(part), heightOf(layer()), 1e-6);
            VERIFY_NEAR(massProperties(part).center.head<2>().norm(), 0, 1e-7);
        }
    }
};

POLHODE_TEST(DesignTest);

} // namespace polhode::ui

#include "design_test.moc"
