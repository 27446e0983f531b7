#include "physics/dynamics/solver/constraint_solver.h"
#include "tests/support/test.h"

namespace polhode::test {

class ConstraintSolverTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aSpragStopsAFarHeavierSlider_data() {
        QTest::addColumn<double>("ratio");
        QTest::addColumn<double>("lean");
        for (const double ratio : {10.0, 1e2, 1e3, 1e4}) {
            for (const double lean : {0.3, 0.4, 0.45}) {
                QTest::addRow("%g times, leaning %g", ratio, lean) << ratio << lean;
            }
        }
    }

    // A light strut leans from the floor against a slider, which can only move along x and drags it
    // upright. Its friction then feeds on itself, so the only solution is that the slider stops at
    // once (Painleve's paradox), under a load far greater than the one that the solve starts with.
    void aSpragStopsAFarHeavierSlider() {
        QFETCH(const double, ratio);
        QFETCH(const double, lean);
        std::array<SolverBody, 3> bodies;
        auto& [strut, slider, floor] = bodies;
        strut = {
            .inverseMass = Vec3::Ones(), .inverseInertia = 12 * Mat3::Identity(), .dynamic = true};
        slider = {.inverseMass = Vec3::Constant(1 / ratio), .dynamic = true};
        slider.velocity.linear.x() = 1;
        strut.velocity.angular.y() = 1e-3;

        const Vec3 top(-lean / 2, 0, 0.5);
        std::array<ContactBlock, 3> blocks;
        ConstraintSolver solver;
        solver.constraints.bodies = bodies;
        const auto touch = [&](SolverBody& a, SolverBody& b, const Vec3& point, double up,
                               double mu) {
            ContactBlock& block = blocks[solver.constraints.blocks.size()];
            block.a = &a;
            block.b = &b;
            block.place(point, up * Vec3::UnitZ(), Vec3::Zero(), Vec3::Zero());
            block.addRow({point, up * Vec3::UnitZ()}, 0);
            block.sliding.axes = {mu, mu, 0};
            solver.constraints.blocks.push_back(&block);
        };
        touch(strut, floor, -top, 1, 0.8);
        touch(slider, strut, top, 1, 0.5);
        touch(slider, floor, top, -1, 0);

        QCOMPARE_LE(solver.solve(1e-8), stallingSpeed);
        VERIFY_NEAR(slider.velocity.linear.norm(), 0, 1e-4);
        VERIFY_NEAR(blocks[1].load(), ratio / lean, 1e-2 * ratio);
    }
};

POLHODE_TEST(ConstraintSolverTest);

} // namespace polhode::test

#include "constraint_solver_test.moc"
