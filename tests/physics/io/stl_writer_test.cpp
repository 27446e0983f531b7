#include "physics/io/model_file.h"
#include "physics/io/stl_writer.h"
#include "physics/scene/validate.h"
#include "physics/shapes/shapes.h"
#include "tests/support/property/property.h"
#include "tests/support/test.h"

#include <QTemporaryDir>

#include <fstream>
#include <map>

namespace polhode {

class StlWriterTest : public QObject {
    Q_OBJECT

    /// With hooks, square steps, round rims and holes. It may be invalid.
    static Bladed randomBlades(test::Dice& dice) {
        Bladed shape{1 + static_cast<int>(dice.bits() % 9), 0.025, 0.006, 0.008, 0, {}};
        shape.depth *= static_cast<double>(dice.bits() % 3) / 2;
        shape.bore = dice.bits() % 2 == 0 ? 0 : dice.between(0.002, 0.018);
        for (double arc = dice.between(-0.2, 0.2); arc < 0.8;) {
            shape.edge.emplace_back(arc, static_cast<double>(dice.bits() % 5) / 4);
            arc += dice.bits() % 4 == 0 ? 0 : dice.between(-0.08, 0.5);
        }
        return shape;
    }

    static bool isValid(Shape shape) {
        try {
            validate(Node{&shapeTable(), &shape});
            return true;
        } catch (const InputError&) {
            return false;
        }
    }

    /// Whether each side of a triangle is met once, by a neighbour that runs along it the other
    /// way.
    static bool isWatertight(const TriangleMesh& surface) {
        std::map<std::array<double, 6>, int> sides;
        for (const TriangleMesh::Triangle& triangle : surface.triangles) {
            for (int i = 0; i < 3; ++i) {
                const Vec3& a = surface.vertices[triangle[i]].position;
                const Vec3& b = surface.vertices[triangle[(i + 1) % 3]].position;
                ++sides[{a.x(), a.y(), a.z(), b.x(), b.y(), b.z()}];
            }
        }
        return std::ranges::all_of(sides, [&](const auto& side) {
            const auto& [ends, count] = side;
            return count == 1 &&
                   sides.contains({ends[3], ends[4], ends[5], ends[0], ends[1], ends[2]});
        });
    }

private Q_SLOTS:
    void aDrawnPartIsWatertightAndReadsBackInMillimetres() {
        const QTemporaryDir folder;
        const std::string file = folder.filePath("part.stl").toStdString();
        int valid = 0;
        VERIFY_NO_FAULT(test::faultInCases(150, [&](test::Dice& dice) {
            const Bladed shape = randomBlades(dice);
            if (!isValid(shape)) {
                return;
            }
            ++valid;
            EXPECT(isWatertight(tessellate(shape, 1)));
            {
                std::ofstream out(file, std::ios::binary);
                writeStl(shape, out);
            }
            const MeshData model = readModelFile(file);
            const MassProperties exact = unitMassProperties(shape);
            EXPECT(model.closed && model.assumption.empty());
            EXPECT_NEAR(1e-9 * model.solid.mass / exact.mass, 1, 1e-5);
            EXPECT_NEAR(1e-15 * model.solid.inertia(2, 2) / exact.inertia(2, 2), 1, 1e-5);
            EXPECT_NEAR(model.solid.center.z(), 4, 1e-4);
        }));
        QCOMPARE_GT(valid, 75);
    }

    // Each blade's area is the integral of r^2 / 2 over its azimuth.
    void bladesHaveTheVolumeOfTheirSpirals() {
        const Bladed saw{4, 0.025, 0.005, 0.01, 0, {{0, 0}, {1, 1}}};
        const double area = pi * (std::pow(0.025, 3) - std::pow(0.02, 3)) / (3 * 0.005);
        QVERIFY(isValid(saw));
        VERIFY_NEAR(unitMassProperties(saw).mass / (0.01 * area), 1, 1e-3);
    }

    void bladesThatCannotBeMadeAreRefused() {
        const Bladed good{3, 0.025, 0.005, 0.01};
        for (const auto& spoil : std::vector<std::function<void(Bladed&)>>{
                 [](Bladed& b) { b.depth = b.radius; }, [](Bladed& b) { b.bore = 0.02; },
                 [](Bladed& b) { b.edge.clear(); }, [](Bladed& b) { b.edge[1] = {1e300, 1}; },
                 [](Bladed& b) { b.edge = {{0, 0}, {0.6, 1}, {0.1, 1}, {0.7, 0}}; }}) {
            Bladed bad = good;
            spoil(bad);
            QVERIFY(isValid(good) && !isValid(bad));
        }
    }
};

POLHODE_TEST(StlWriterTest);

} // namespace polhode

#include "stl_writer_test.moc"
