#include "physics/core/error.h"
#include "physics/run/simulation/simulation.h"
#include "physics/scene/body/stand_in.h"
#include "physics/shapes/shapes.h"
#include "resources/examples/examples.h"
#include "tests/support/models.h"
#include "tests/support/test.h"
#include "tests/ui/drop.h"
#include "tests/ui/shell/user.h"
#include "ui/view/scene_view.h"

#include <QToolButton>

namespace polhode::ui {

class ModelImportTest : public QObject {
    Q_OBJECT

    std::unique_ptr<test::User> user_;

    QString write(const QString& name, const QByteArray& bytes) const {
        return QString::fromStdString(test::writeFile(user_->folder.filePath(name), bytes));
    }

    void drop(const QString& file) const {
        test::dropFiles(user_->window.view().surface(), {file});
        QCoreApplication::sendPostedEvents();
    }

    QColor colorAt(const Vec3& point) const {
        SceneView& view = user_->window.view();
        return view.grabFramebuffer().pixelColor(view.toScreen(point).toPoint());
    }

    void show(Shape shape, const Appearance& appearance = {}) const {
        Scene scene{.bodies = {{.id = Id::FirstThing,
                                .name = "thing",
                                .shape = std::move(shape),
                                .appearance = appearance}}};
        scene.view.camera = CameraSettings{.target = Vec3::Zero(), .distance = 4};
        user_->document.load(scene);
        QVERIFY(user_->settle());
    }

private Q_SLOTS:
    void init() {
        user_ = std::make_unique<test::User>();
        QVERIFY(user_->sitDown());
    }

    void cleanup() { user_.reset(); }

    void anImportedModelRestsOnTheFloor() {
        user_->willChooseFile(write("wedge.obj", test::wedgeObj().replace("0 0 3", "0 0 -3")));
        user_->willAccept();
        user_->press(Qt::Key_I, Qt::ControlModifier);
        QVERIFY(user_->finishDialogs());
        const Body& body = user_->document.scene().bodies.back();
        QCOMPARE(body.name, "wedge");
        VERIFY_NEAR(boundsOf(body.shape, body.pose).min().z(), 0, 1e-12);
        VERIFY_NEAR(massProperties(body).mass, 1000, 1e-9);
    }

    void aDroppedModelWarnsOfItsTextureAndADroppedSceneOpens() {
        drop(write("plain.polhode", R"({"title": "Plain"})"));
        QCOMPARE(user_->document.scene().title, "Plain");
        write("a.mtl", "newmtl oak\nmap_Kd oak.png\n");
        user_->willAccept();
        drop(write("a.obj", "mtllib a.mtl\n" + test::wedgeObj("usemtl oak\n")));
        QCOMPARE(user_->document.scene().bodies.size(), 1);
        const auto* warning = user_->window.findChild<QToolButton*>("texture-warning");
        QVERIFY(!warning->isHidden() && warning->toolTip().contains("oak.png"));
        QVERIFY(user_->finishDialogs());
        user_->press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(warning->isHidden());
    }

    void aModelInMillimetresIsGuessedAndSetDownInView() {
        user_->willAccept();
        drop(write("part.stl",
                   "solid\nfacet normal 0 0 0\nouter loop\nvertex 0 0 8000\nvertex 40 0 8000\n"
                   "vertex 0 40 8020\nendloop\nendfacet\nendsolid\n"));
        const Body& body = user_->document.scene().bodies.back();
        const Bounds bounds = boundsOf(body.shape, body.pose);
        VERIFY_NEAR(bounds.min().z(), 0, 1e-12);
        VERIFY_NEAR(bounds.max().z(), 0.02, 1e-9);
        const CameraSettings camera = user_->window.view().cameraSettings();
        QVERIFY(!body.rigidbody && bounds.contains(camera.target) && camera.distance < 1);
    }

    void aMissingModelIsMarkedAndCanBeFound() {
        drop(write("lost.polhode", R"({"bodies": [
            {"name": "a", "shape": {"type": "mesh", "file": "gone.obj"}, "rigidbody": {}},
            {"name": "b", "shape": {"type": "mesh", "file": "gone.obj"}, "position": [9, 0, 0]}]})"));
        const Scene opened = user_->document.scene();
        QVERIFY(standInOf(opened.bodies.at(1)) != nullptr);
        QVERIFY_THROWS_EXCEPTION(DivergenceError, Simulation(opened).step());
        auto* warning = user_->window.findChild<QToolButton*>("texture-warning");
        QVERIFY(warning->isVisible() && warning->text().contains("gone.obj"));
        user_->willChooseFile(write("wedge.obj", test::wedgeObj()));
        QTest::mouseClick(warning, Qt::LeftButton);
        QVERIFY(user_->finishDialogs());
        QVERIFY(standInOf(user_->document.scene()) == nullptr && warning->isHidden());
        VERIFY_NEAR(massProperties(user_->document.scene().bodies[0]).mass, 1000, 1e-9);
    }

    void aTextureTooLargeToLoadIsWarnedOf() {
        const QString picture = write("huge.pgm", "P5 20000 20000 255 ");
        show(Box{{1, 1, 1}}, {.texture = picture.toStdString()});
        QVERIFY(user_->window.findChild<QToolButton*>("texture-warning")
                    ->toolTip()
                    .contains("too large"));
    }

    void aTextureIsUprightOnEveryShapeAndSeenFromBehindASheet() {
        QImage flag(64, 64, QImage::Format_RGB32);
        flag.fill(Qt::blue);
        std::fill_n(reinterpret_cast<QRgb*>(flag.bits()), 64 * 32, qRgb(255, 0, 0));
        const QString picture = user_->folder.filePath("flag.png");
        QVERIFY(flag.save(picture));
        const QString sheet =
            write("sheet.obj", "v -1 0 -1\nv -1 0 1\nv 1 0 1\nv 1 0 -1\nf 1 2 3 4\n");
        for (const Shape& shape : std::vector<Shape>{Box{{1, 0.01, 1}}, Ellipsoid{{1, 0.01, 1}},
                                                     Mesh{sheet.toStdString()},
                                                     Prism{{{-1, -1}, {1, -1}, {0, 1}}, 0.01}}) {
            show(shape, {.texture = picture.toStdString()});
            const QColor upper = colorAt({0, 0, 0.3});
            const QColor lower = colorAt({0, 0, -0.3});
            QVERIFY(upper.red() > upper.blue() + 60 && lower.blue() > lower.red() + 60);
        }
    }

    void aSegmentIsSeenAndPicked() {
        show(Segment{{-1, 0, 0.5}, {1, 0, 0.5}}, {.color = Color{255, 0, 0}});
        QVERIFY(colorAt({0, 0, 0.5}).red() > colorAt({0, 0, 0.5}).blue() + 60);
        user_->clickInView({0, 0, 0.51});
        QCOMPARE(user_->document.selection().ids(), std::vector{Id::FirstThing});
    }

    void aSavedExampleOpensWithItsModel() {
        user_->window.load("example:textured-crates");
        user_->document.save(user_->folder.filePath("crates.polhode"));
        const Scene again = openScene(user_->document.path().toStdString());
        const Body& large = again.bodies.back();
        VERIFY_NEAR(massProperties(large).mass, 200 * 0.064, 1e-9);
        QVERIFY(std::get<Mesh>(large.shape).data->pieces[0].texture);
    }
};

POLHODE_TEST(ModelImportTest);

} // namespace polhode::ui

#include "model_import_test.moc"
