#include "physics/scene/frame/frame_queries.h"
#include "tests/support/test.h"
#include "tests/ui/view/view_rig.h"
#include "ui/view/navigation/framing.h"
#include "ui/view/soft_body/soft_stage.h"
#include "ui/view/soft_body/strain.h"

#include <QTemporaryDir>

namespace polhode::ui {

class SoftPictureTest : public QObject {
    Q_OBJECT

    ViewRig rig_;
    const Vec3 upperRight_{0.3, 0, 1.2};
    const Vec3 lowerLeft_{-0.3, 0, 0.8};

    static bool isRed(const QColor& color) { return color.red() > color.blue() + 60; }
    static bool isBlue(const QColor& color) { return color.blue() > color.red() + 60; }

    /// A red square metre, upright, and clear of the floor.
    static Scene clothScene() {
        Scene scene = sceneWith({});
        scene.softBodies = {{.id = firstId,
                             .name = "cloth",
                             .form = Cloth{{1, 1}, {3, 3}},
                             .pose = {Vec3(0, 0, 1)},
                             .mass = 1,
                             .stiffness = 100,
                             .appearance = {.color = Color{220, 20, 20}}}};
        scene.view.camera = CameraSettings{.target = {0, 0, 1}, .distance = 3};
        scene.view.camera = flatOn(*scene.view.camera);
        return scene;
    }

    void change(const std::function<void(SoftBody&)>& edit) {
        rig_.document.edit("change", [&](Scene& scene) { edit(scene.softBodies[0]); });
        QVERIFY(rig_.settle());
    }

    void toggle(const char* name) const { rig_.view.findChild<QAction*>(name)->trigger(); }

private Q_SLOTS:
    void initTestCase() { QVERIFY(rig_.show()); }
    void init() {
        rig_.view.setPalette(QPalette(QColor(240, 240, 240)));
        QVERIFY(rig_.open(clothScene()));
    }

    void aClothIsDarkerOnItsBack() {
        const QColor front = rig_.colorAt(upperRight_);
        change([](SoftBody& cloth) { cloth.pose.orientation = turnAbout(Vec3::UnitZ(), pi); });
        const QColor back = rig_.colorAt(upperRight_);
        QVERIFY(isRed(front) && isRed(back));
        QVERIFY(back.red() < front.red() - 10);
    }

    void aCutLeavesAHole() {
        change([](SoftBody& cloth) { cloth.cuts = {{4, 8}}; });
        QVERIFY(!isRed(rig_.colorAt(upperRight_)));
        QVERIFY(isRed(rig_.colorAt(lowerLeft_)));
    }

    void aPictureStandsUprightOnACloth() {
        const QTemporaryDir folder;
        QImage picture(64, 64, QImage::Format_RGB32);
        picture.fill(Qt::red);
        for (int i = 0; i < 32 * 32; ++i) {
            picture.setPixelColor(32 + i % 32, i / 32, Qt::blue);
        }
        QVERIFY(picture.save(folder.filePath("corner.png")));
        change([&](SoftBody& cloth) {
            cloth.appearance.texture = folder.filePath("corner.png").toStdString();
        });
        QVERIFY(isBlue(rig_.colorAt(upperRight_)));
        QVERIFY(isRed(rig_.colorAt(lowerLeft_)));
    }

    void stretchedSpringsAreRedAndSqueezedOnesBlue() {
        change([](SoftBody& cloth) {
            cloth.nodePositions = meshOf(cloth).rest;
            for (Vec3& node : cloth.nodePositions) {
                node = node.cwiseProduct(Vec3(1.09, 1, 0.91));
            }
        });
        toggle("view-strain");
        const QColor across = rig_.colorAt({0.25, 0, 1});
        const QColor upright = rig_.colorAt({0, 0, 1.25});
        const QColor between = rig_.colorAt({0.27, 0, 1.1});
        toggle("view-strain");
        QVERIFY(isRed(across) && isBlue(upright) && !isRed(between));
    }

    void theStrainScaleIsRoundAndSteady() {
        QCOMPARE(strainScaleFor(0.031, 0), 0.05);
        QCOMPARE(strainScaleFor(0.015, 0.05), 0.05);
        QCOMPARE(strainScaleFor(0.009, 0.05), 0.01);
        QCOMPARE(strainScaleFor(0, 0.05), 0.001);
    }

    void aSelectedClothIsOutlined() {
        const QPoint beside = rig_.at({0.5, 0, 1.2}) + QPoint(2, 0);
        const QColor before = rig_.view.grabFramebuffer().pixelColor(beside);
        rig_.document.selection().set({firstId});
        QVERIFY(std::abs(rig_.view.grabFramebuffer().pixelColor(beside).lightness() -
                         before.lightness()) > 20);
    }

    void aBlockKeepsItsCreases() {
        const Frame frame = placedFrame(std::make_shared<const Scene>(Scene{
            .softBodies = {{.form = Lattice{{1, 2, 3}, {3, 3, 3}}, .mass = 1, .stiffness = 1}}}));
        const SoftSample& block = frame.softBodies[0];
        const auto vertices = surfaceSkinOf(*block.mesh)->vertices(block, false);
        QCOMPARE(std::ssize(vertices), 6 * 9);
        for (const LiveVertex& vertex : vertices) {
            VERIFY_NEAR(vertex.normal.cwiseAbs().maxCoeff(), 1, 1e-6);
            QVERIFY(vertex.normal.dot(vertex.position) > 0);
        }
    }

    void aRodIsATubeAndARingHasAHub() {
        change([](SoftBody& rod) { rod.form = Lattice{{1, 0.1, 0.1}, {5, 1, 1}}; });
        QVERIFY(isRed(rig_.colorAt({0.3, 0, 1.04})) && !isRed(rig_.colorAt({0.3, 0, 1.08})));
        change([](SoftBody& ring) { ring.form = SoftRing{0.5, 12}; });
        QVERIFY(isRed(rig_.colorAt({0, 0, 1.46})) && isRed(rig_.colorAt({0, 0, 1})));
        QVERIFY(!isRed(rig_.colorAt({0.3, 0, 1.08})) && !isRed(rig_.colorAt({0, 0, 1.52})));
    }

    void aMovingClothKeepsOneFigure() const {
        Frame frame = placedFrame(std::make_shared<const Scene>(clothScene()));
        SoftStage stage;
        DrawList list;
        for (int picture = 0; picture < 2; ++picture) {
            frame.softBodies[0].offsets[0].y() += 0.1F;
            stage.addBodies(list, frame, rig_.view.camera(), {}, {});
        }
        QCOMPARE(std::ssize(list.solids), 2);
        QVERIFY(list.solids[0].figure == list.solids[1].figure);
        VERIFY_NEAR(list.solids[1].localBounds().max().y(), 0.2, 2e-4);
    }
};

POLHODE_TEST(SoftPictureTest);

} // namespace polhode::ui

#include "soft_picture_test.moc"
