#include "physics/dynamics/solver/block_matrix.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"

#include <set>

namespace polhode::test {

class BlockMatrixTest : public QObject {
    Q_OBJECT

    static Vec6 anyVector(Dice& dice) {
        Vec6 vector;
        for (double& entry : vector) {
            entry = dice.between(-1, 1);
        }
        return vector;
    }

private Q_SLOTS:
    void solvesRandomGraphs() {
        Dice dice(9);
        BlockMatrix matrix;
        for (int trial = 0; trial < 40; ++trial) {
            const bool symmetric = trial % 2 == 0;
            const std::size_t nodes = 2 + dice.below(30);
            std::set<BlockMatrix::Edge> edges;
            for (std::size_t i = dice.below(3 * nodes); i > 0; --i) {
                const std::size_t high = 1 + dice.below(nodes - 1);
                edges.emplace(dice.below(high), high);
            }
            QVERIFY(
                matrix.analyse(static_cast<int>(nodes), std::vector(edges.begin(), edges.end())));
            matrix.setIdentity(symmetric);
            std::vector<Vec6> wanted(nodes);
            std::ranges::generate(wanted, [&] { return anyVector(dice); });
            std::vector<Vec6> values = wanted;
            for (const auto& [a, b] : edges) {
                const std::array ends{a, b};
                const std::array in{anyVector(dice), anyVector(dice)};
                const Vec6 skew = (symmetric ? 0 : 0.1) * anyVector(dice);
                for (std::size_t k = 0; k < 4; ++k) {
                    const Mat6 part = 10 * (in[k / 2] + skew) * in[k % 2].transpose();
                    values[ends[k / 2]] += part * wanted[ends[k % 2]];
                    if (Mat6* block = matrix.block(ends[k / 2], ends[k % 2])) {
                        *block += part;
                    }
                }
            }
            matrix.factorise();
            matrix.solve(values);
            for (std::size_t i = 0; i < nodes; ++i) {
                VERIFY_NEAR((values[i] - wanted[i]).norm(), 0, 1e-9);
            }
        }
    }

    void aTrayOfBoxesFillsNothingIn() {
        constexpr int boxes = 20'000;
        std::vector<BlockMatrix::Edge> edges;
        for (int box = 1; box <= boxes; ++box) {
            edges.emplace_back(0, box);
        }
        BlockMatrix matrix;
        QVERIFY(matrix.analyse(boxes + 1, edges));
        QCOMPARE(matrix.blocksBelowDiagonal(), edges.size());
    }
};

POLHODE_TEST(BlockMatrixTest);

} // namespace polhode::test

#include "block_matrix_test.moc"
