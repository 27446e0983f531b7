#include "ui/document/editing/start_from_here.h"

#include "physics/scene/things.h"
#include "ui/document/document.h"
#include "ui/document/run.h"

namespace polhode::ui {

void startFromHere(Document& document) {
    document.endGesture();
    Run& run = document.run();
    const auto frame = run.frame();
    // While a seek is under way a recorded sample is on show, and it has no velocities of nodes.
    const auto isRecorded = [](const SoftSample& soft) { return soft.nodeVelocities.empty(); };
    if (!run.isIdle() && std::ranges::any_of(frame->softBodies, isRecorded)) {
        const auto again = [&document, asked = document.snapshot()] {
            if (document.snapshot() == asked) {
                startFromHere(document);
            }
        };
        QObject::connect(
            &run, &Run::frameChanged, &document, again,
            static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
        return;
    }
    if (document.restore(Document::tr("Start from here"), startingFrom(*frame, document.scene()),
                         document.refusalAs(Document::tr("The scene cannot start from here.")))) {
        run.setRound(0);
    }
}

} // namespace polhode::ui
