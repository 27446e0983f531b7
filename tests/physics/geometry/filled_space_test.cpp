#include "physics/geometry/winding.h"
#include "tests/support/property/property.h"
#include "tests/support/surfaces.h"
#include "tests/support/test.h"

namespace polhode::test {

/// Mass is that of the space filled, however it is drawn.
class FilledSpaceTest : public QObject {
    Q_OBJECT

    static double missOf(const MassProperties& a, const MassProperties& b) {
        return std::abs(a.mass / b.mass - 1) + (a.center - b.center).norm() +
               (a.inertia - b.inertia).norm() / b.inertia.norm();
    }

    static constexpr int side = 5;

    /// Boxes on a lattice, so that many faces coincide, and the cells that they fill.
    static std::pair<Compound, MassProperties> blocks(Dice& dice) {
        const Pose pose{dice.vector(-1, 1), dice.orientation()};
        Compound compound;
        std::vector<Bounds> boxes;
        for (std::size_t count = 2 + dice.below(4); count > 0; --count) {
            Bounds& box = boxes.emplace_back();
            for (int axis = 0; axis < 3; ++axis) {
                const std::size_t low = dice.below(side - 1);
                box.min()[axis] = static_cast<double>(low);
                box.max()[axis] = static_cast<double>(low + 1 + dice.below(side - low));
            }
            compound.parts.push_back({Box{box.sizes()}, pose * Pose{box.center()}});
        }
        MassProperties cells;
        for (int i = 0; i < side * side * side; ++i) {
            const Vec3 centre =
                Eigen::Vector3i(i % side, i / side % side, i / side / side).cast<double>().array() +
                0.5;
            if (std::ranges::any_of(boxes,
                                    [&](const Bounds& box) { return box.contains(centre); })) {
                cells = cells + unitMassProperties(Box{Vec3::Ones()}).placed(pose * Pose{centre});
            }
        }
        return {compound, cells};
    }

private Q_SLOTS:
    void overlappingBlocksCountOnce() {
        VERIFY_NO_FAULT(faultInCases(200, [](Dice& dice) {
            const auto [compound, cells] = blocks(dice);
            EXPECT_NEAR(missOf(unitMassProperties(compound), cells), 0, 1e-9);
        }));
    }

    void aRayFromAnEdgeOrACornerCrossesOneTriangle() {
        const std::array<Vec3, 4> rim{Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(-1, 0, 0), Vec3(0, -1, 0)};
        for (const Vec3& origin : {Vec3(0, 0, 0), Vec3(0.5, 0, 0), Vec3(0, -0.25, 0)}) {
            const WindingRay ray(origin, WindingRay::ways()[2]);
            int crossings = 0;
            for (std::size_t i = 0; i < rim.size(); ++i) {
                crossings += ray.cross(Vec3::Zero(), rim[i], rim[(i + 1) % rim.size()]) ? 1 : 0;
            }
            QCOMPARE(crossings, 1);
        }
    }

    void overlappingBallsLoseTheirLens() {
        for (const double apart : {0.0, 0.3, 1.0, 1.9}) {
            const Compound pair{{{Sphere{1}, {}}, {Sphere{1}, {apart * Vec3(2, 3, 6) / 7}}}};
            const double lens = pi * (4 + apart) * square(2 - apart) / 12;
            VERIFY_NEAR(unitMassProperties(pair).mass / (8 * pi / 3 - lens), 1, 1e-3);
        }
    }

    void aPartInAHollowOverlapsNothing() {
        const Lathe cup = cupOf(1, 2, 0.1);
        const Compound both{{{cup, {}}, {Sphere{0.5}, {}}}};
        VERIFY_NEAR(unitMassProperties(both).mass, unitMassProperties(cup).mass + pi / 6, 1e-12);
    }

    void aCompoundWithinACompoundCountsOnce() {
        const Compound cross{{{Box{{5, 1, 1}}, {}}, {Box{{1, 5, 1}}, {}}}};
        const Compound jack{{{cross, {}}, {Box{{1, 1, 5}}, {}}}};
        VERIFY_NEAR(unitMassProperties(jack).mass, 13, 1e-9);
    }

    void overlappingShellsOfAModelCountOnce() {
        const Compound cross{{{Box{{5, 1, 1}}, {}}, {Box{{1, 5, 1}}, {}}}};
        const Mesh model = meshOf(tessellate(cross, 0));
        VERIFY_NEAR(model.data->solid.mass, 9, 1e-9);
        VERIFY_NEAR(missOf(model.data->solid, unitMassProperties(cross)), 0, 1e-9);
        QCOMPARE(model.data->assumption, "");
    }

    void aCrackedCupWeighsAsAWholeOne() {
        const TriangleMesh whole = tessellate(cupOf(0.04, 0.08, 0.004), 24);
        const MassProperties wanted = meshOf(whole).data->solid;
        for (std::size_t missing = 0; missing < whole.triangles.size(); missing += 7) {
            TriangleMesh cracked = whole;
            cracked.triangles.erase(cracked.triangles.begin() + static_cast<int>(missing));
            const Mesh model = meshOf(cracked);
            VERIFY_NEAR(missOf(model.data->solid, wanted), 0, 1e-9);
            QVERIFY(model.data->assumption.find("has 1 hole") != std::string::npos);
        }
    }

    void aSheetWeighsAsItsHullAndSaysSo() {
        const Vec2 down(0, -1);
        const Mesh funnel = meshOf(revolve({{{0, 0}, down}, {{1, 1}, down}}, 4));
        VERIFY_NEAR(funnel.data->solid.mass, 2.0 / 3, 1e-12);
        QVERIFY(funnel.data->assumption.find("no inside") != std::string::npos);
    }
};

POLHODE_TEST(FilledSpaceTest);

} // namespace polhode::test

#include "filled_space_test.moc"
