#include "physics/geometry/bounds_tree.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"

namespace polhode {

class BoundsTreeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void findsWhatASearchOfEveryBoxDoes() {
        test::Dice dice(5);
        BoundsTree tree;
        for (const int count : {1100, 0, 1, 2, 4, 5, 16, 17, 63, 65, 257}) {
            std::vector<Bounds> boxes;
            for (int i = 0; i < count; ++i) {
                const Vec3 corner = dice.vector(-5, 5);
                boxes.emplace_back(corner, corner + dice.vector(0, 2));
            }
            tree.build(boxes);
            for (int after = -1; after < count; after += 7) {
                const Vec3 corner = dice.vector(-6, 3);
                const Bounds wanted(corner, corner + Vec3::Constant(4));
                std::vector<int> expected;
                for (int i = after + 1; i < count; ++i) {
                    if (wanted.intersects(boxes[i])) {
                        expected.push_back(i);
                    }
                }
                std::vector<int> found;
                tree.forEachOverlap(wanted, [&](int i) { found.push_back(i); }, after);
                std::ranges::sort(found);
                QCOMPARE(found, expected);
            }
        }
    }
};

POLHODE_TEST(BoundsTreeTest);

} // namespace polhode

#include "bounds_tree_test.moc"
