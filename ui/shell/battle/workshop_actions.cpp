#include "ui/shell/battle/workshop_actions.h"

#include "ui/kit/actions.h"
#include "ui/kit/typing.h"
#include "ui/workshop/workshop.h"

#include <QAction>

namespace polhode::ui {

WorkshopActions::WorkshopActions(Document& document, QWidget& window)
    : QObject(&window),
      buildAction(makeAction(
          this, {"open-workshop", tr("Top from the &Workshop…"), "workshop", Qt::CTRL | Qt::Key_B,
                 tr("Workshop: build a top from a layer, a disc and a driver")})),
      refitAction(makeAction(this, {"refit-top", tr("Top in the Wor&kshop…"), "workshop",
                                    Qt::CTRL | Qt::SHIFT | Qt::Key_B,
                                    tr("Change the parts of the selected top")})),
      document_(document), window_(window) {
    buildAction->setIconText(tr("Workshop"));
    connect(buildAction, &QAction::triggered, this, [this] {
        commitTyping();
        workshop().openForNewTop();
    });
    connect(refitAction, &QAction::triggered, this, [this] {
        commitTyping();
        if (const auto top = selectedTop()) {
            workshop().openFor(*top);
        }
    });
    const auto enable = [this] { refitAction->setEnabled(selectedTop().has_value()); };
    connect(&document.selection(), &Selection::changed, this, enable);
    enable();
}

std::optional<Id> WorkshopActions::selectedTop() const {
    const std::vector<Id>& selection = document_.selection().ids();
    if (selection.size() == 1 && findById(document_.scene().tops, selection.front()) != nullptr) {
        return selection.front();
    }
    return std::nullopt;
}

Workshop& WorkshopActions::workshop() {
    if (workshop_ == nullptr) {
        workshop_ = new Workshop(document_, Library::usualFile(), &window_);
    }
    return *workshop_;
}

} // namespace polhode::ui
