#include "physics/io/file_bytes.h"
#include "physics/io/model_file.h"
#include "physics/io/scene_assets.h"
#include "physics/io/scene_file.h"
#include "physics/io/setting.h"
#include "tests/physics/io/model_samples.h"
#include "tests/support/input_error.h"
#include "tests/support/models.h"
#include "tests/support/test.h"

#include <QTemporaryDir>

namespace polhode {

class ModelFileTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    std::string write(const QString& name, const QByteArray& bytes) const {
        return test::writeFile(folder_.filePath(name), bytes);
    }

    std::string writeScene(const QString& name, const QByteArray& model) const {
        return write(name, samples::sceneOf(model));
    }

    static const Mesh& meshIn(const Scene& scene, int body) {
        return std::get<Mesh>(scene.bodies[body].shape);
    }

private Q_SLOTS:
    void everyFormatGivesTheSameSolid() {
        for (const std::string& file :
             {write("a.obj", test::wedgeObj()),
              write("windows.OBJ", "\xEF\xBB\xBF" + test::wedgeObj().replace("\n", "\r\n")),
              write("text.stl", samples::textStl()), write("binary.STL", samples::binaryStl()),
              write("a.ply", samples::redPly()),
              write("windows.ply", samples::redPly().replace("\n", "\r\n"))}) {
            const MeshData model = readModelFile(file);
            QVERIFY2(model.closed && model.vertices.size() == 4, file.c_str());
            VERIFY_NEAR(model.solid.mass, 1, 1e-12);
            QVERIFY(model.solid.center.isApprox(Vec3(1, 2, 3) / 4));
            QCOMPARE(model.pieces[0].color.has_value(), file.ends_with("ply"));
        }
        const MeshData red = readModelFile(write("a.ply", samples::redPly()));
        QVERIFY(red.pieces[0].surface.vertices[0].color == Eigen::Vector3f(1, 0, 0));
    }

    void aSceneBehindALinkKeepsItsModels() {
        write("real/wedge.obj", test::wedgeObj());
        const std::string real = writeScene("real/scene.polhode", "wedge.obj");
        const QString link = folder_.filePath("link.polhode");
        QVERIFY(QFile::link("real/scene.polhode", link));
        writeSceneFile(readSceneFile(link.toStdString()), link.toStdString());
        QVERIFY(readFileBytes(real).find("\"wedge.obj\"") != std::string::npos);
        QVERIFY(QFileInfo(link).isSymLink());
    }

    void gltfIsPlacedByItsNodesAndTurnedUpright() {
        write("my wedge.bin", samples::gltfBuffer());
        const QByteArray inside =
            "data:application/octet-stream;base64," + samples::gltfBuffer().toBase64();
        for (const std::string& file : {write("beside.gltf", samples::gltfWith("my%20wedge.bin")),
                                        write("inside.gltf", samples::gltfWith(inside)),
                                        write("whole.glb", samples::glb())}) {
            const MeshData model = readModelFile(file);
            VERIFY_NEAR(model.solid.mass, 2, 1e-12);
            QVERIFY(model.solid.center.isApprox(Vec3(-0.5, -0.75, 5.5)));
            QVERIFY(model.pieces[0].texture && model.pieces[0].texture->bytes == "wood");
        }
    }

    void materialsAreFoundAsWindowsNamesThem() {
        write("maps/oak plank.png", "oak");
        write("elm.png", "elm");
        write("wood.mtl", "newmtl oak\nmap_Kd maps\\oak plank.png\nnewmtl elm\n"
                          "map_Kd C:\\art\\elm.png\nnewmtl ash\nKd 1 0.5 0\nmap_Kd ash.png\n");
        const auto read = [&](const QByteArray& material) {
            return readModelFile(write(
                "wood.obj", "mtllib wood.mtl\n" + test::wedgeObj("usemtl " + material + "\n")));
        };
        QCOMPARE(read("oak").pieces[0].texture->bytes, "oak");
        QCOMPARE(read("elm").pieces[0].texture->bytes, "elm");
        QVERIFY(read("ash").pieces[0].color == Vec3(1, 0.5, 0));
        QCOMPARE(read("ash").warnings.at(0), "the texture ash.png is missing");
        QCOMPARE(
            readModelFile(write("bare.obj", "mtllib gone.mtl\n" + test::wedgeObj())).warnings.at(0),
            "the material file gone.mtl is missing");
    }

    void aBrokenModelNamesItselfAndItsBody() {
        write("words.obj", "This is not a model, though it is long enough for one.\n");
        write("stray.obj", test::wedgeObj("f 1 2 9\n"));
        write("line.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n");
        write("cut.stl", samples::binaryStl().chopped(30));
        write("cut.ply", samples::redPly().chopped(16));
        write("head.ply", samples::redPly().left(60));
        write("cut.glb", samples::glb().chopped(30));
        write("empty.stl", "");
        write("part.step", "ISO");
        for (const char* name : {"absent.obj", "words.obj", "stray.obj", "line.obj", "cut.stl",
                                 "cut.ply", "head.ply", "cut.glb", "empty.stl", "part.step"}) {
            const QString error =
                test::inputErrorOf([&] { readSceneFile(writeScene("bad.polhode", name)); });
            QVERIFY2(error.contains("bad.polhode: a.shape.file: ") && error.contains(name),
                     qPrintable(name + (": " + error)));
        }
    }

    void aSceneSavedElsewhereKeepsItsFiles() {
        write("old/models/wedge.obj", test::wedgeObj());
        const Scene scene = readSceneFile(writeScene("old/a.polhode", "models/wedge.obj"));
        QVERIFY(meshIn(scene, 0).data == meshIn(scene, 1).data);
        QCOMPARE(assetWarnings(scene).size(), 1);
        QVERIFY(assetWarnings(scene)[0].starts_with("b.appearance.texture: "));

        write("old/bark.png", "bark");
        const std::string copy = write("new/deep/a.polhode", "");
        writeSceneFile(scene, copy);
        QVERIFY(QByteArray::fromStdString(readFileBytes(copy))
                    .contains("\"../../old/models/wedge.obj\""));
        QCOMPARE(meshIn(readSceneFile(copy), 0).file, meshIn(scene, 0).file);
        QVERIFY(assetWarnings(readSceneFile(copy)).empty());
    }

    void anAssumedMassIsToldOnlyWhereItMatters() {
        write("open.obj", test::wedgeObj().chopped(8));
        Scene scene = readSceneFile(writeScene("open.polhode", "open.obj"));
        scene.bodies.pop_back();
        scene.bodies[0].rigidbody.reset();
        QVERIFY(assetWarnings(scene).empty());
        scene.bodies[0].rigidbody.emplace();
        QCOMPARE(assetWarnings(scene).at(0),
                 "a.shape.file: the model's surface has no inside; its mass assumes a solid that "
                 "fills its convex hull");
    }

    void onlyAChangedFileIsRead() {
        write("first.obj", test::wedgeObj());
        write("second.obj", test::wedgeObj().replace("0 0 3", "0 0 6"));
        const std::string file = writeScene("set.polhode", "first.obj");
        Scene scene = readSceneFile(file);
        const auto first = meshIn(scene, 0).data;
        applySetting(scene, "b.shape.file=second.obj");
        loadAssets(scene, file);
        QVERIFY(meshIn(scene, 0).data == first);
        VERIFY_NEAR(unitMassProperties(scene.bodies[1].shape).mass, 2, 1e-12);
    }

    void impossibleShapesAreRefusedByPath() {
        const auto errorOf = [](const std::string& shape) {
            return test::inputErrorOf(
                [&] { parseScene(R"({"bodies": [{"name": "a", "shape": )" + shape + "}]}"); });
        };
        QCOMPARE(errorOf(R"({"type": "lathe", "profile": [[0, 0], [2, 2], [2, 0], [0, 2]]})"),
                 "a.shape.profile: crosses itself at (1, 1)");
        QCOMPARE(errorOf(R"({"type": "compound", "parts": [{"shape": {"type": "plane"}}]})"),
                 "a.shape.parts[0].shape: a plane or a bowl cannot be a part; make it a body of "
                 "its own");
    }
};

POLHODE_TEST(ModelFileTest);

} // namespace polhode

#include "model_file_test.moc"
