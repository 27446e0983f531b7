#include "physics/dynamics/solver/packed_sweeps.h"
#include "tests/support/property/property.h"
#include "tests/support/test.h"

#include <deque>

namespace polhode::test {

class PackedSweepsTest : public QObject {
    Q_OBJECT

    static constexpr int bodyCount = 12;

    /// A row of bodies that fall on the ground, and press on each other, with every kind of
    /// friction.
    struct Heap {
        std::vector<SolverBody> bodies{bodyCount + 1};
        std::deque<ContactBlock> blocks;
        Constraints constraints;

        Heap(Dice& dice, double mass) {
            for (SolverBody& body : std::span(bodies).first(bodyCount)) {
                const Mat3 turn = dice.orientation().toRotationMatrix();
                body.dynamic = true;
                body.inverseMass.setConstant(dice.between(0.5, 2) / mass);
                body.inverseInertia =
                    turn * (dice.vector(300, 900) / mass).asDiagonal() * turn.transpose();
                body.velocity = {dice.vector(-0.1, 0.1) - 0.1 * Vec3::UnitZ(), dice.vector(-1, 1)};
            }
            constraints.bodies = bodies;
            for (int i = 0; i < bodyCount; ++i) {
                touch(dice, i, bodyCount, Vec3::UnitZ());
                if (i > 0) {
                    touch(dice, i, i - 1, Vec3::UnitX());
                }
            }
        }

        static Vec3 centerOf(int body) { return {0.1 * body, 0, 0}; }

        void touch(Dice& dice, int first, int second, const Vec3& normal) {
            const auto across = [&](double reach) {
                return perpendicularPart(dice.vector(-reach, reach), normal);
            };
            ContactBlock& block = blocks.emplace_back();
            block.a = &bodies[first];
            block.b = &bodies[second];
            const Vec3 point = centerOf(first) - 0.05 * normal + across(0.01);
            block.place(point, normal, centerOf(first), centerOf(second));
            const int points = 1 + static_cast<int>(dice.below(3));
            for (int k = 0; k < points; ++k) {
                block.addRow({point + across(0.04), normal}, k);
            }
            const double friction = dice.below(4) == 0 ? 0 : dice.between(0.05, 0.4);
            block.sliding.axes = friction * Vec3(1, 1, points > 1 ? 0.02 : 0);
            block.rolling.axes.setConstant(dice.below(4) == 0 ? 1e-3 : 0);
            constraints.blocks.push_back(&block);
        }
    };

private Q_SLOTS:
    void theyReachWhatTheOtherSweepsWould_data() {
        QTest::addColumn<double>("mass");
        for (const double mass : {1e-15, 1.0, 1e24}) {
            QTest::addRow("%g kg", mass) << mass;
        }
    }

    void theyReachWhatTheOtherSweepsWould() {
        QFETCH(double, mass);
        VERIFY_NO_FAULT(faultInCases(40, [mass](Dice& dice) {
            constexpr double tolerance = 1e-6;
            Heap heap(dice, mass);
            PackedSweeps packed;
            EXPECT(packed.plan(heap.constraints, tolerance));
            packed.pack();
            for (int sweeps = 0; packed.sweep(0).change > tolerance; ++sweeps) {
                EXPECT(sweeps < 5000);
            }
            packed.unpack();
            for (ContactBlock& block : heap.blocks) {
                EXPECT_NEAR(block.relax(), 0, 5 * tolerance);
            }
        }));
    }

    void aFewContactsAreNotWorthPacking() {
        Dice dice(1);
        Heap heap(dice, 1);
        heap.constraints.blocks.resize(1);
        QVERIFY(!PackedSweeps().plan(heap.constraints, 1e-6));
    }
};

POLHODE_TEST(PackedSweepsTest);

} // namespace polhode::test

#include "packed_sweeps_test.moc"
