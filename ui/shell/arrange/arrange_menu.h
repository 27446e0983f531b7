#pragma once

#include "physics/scene/scene.h"
#include "ui/kit/actions.h"

#include <QMenu>

#include <functional>
#include <span>
#include <vector>

namespace polhode::ui {

class Document;

/// Groups, repeats, aligns and spaces the selected things, as the scene starts them.
class ArrangeMenu : public QMenu {
    Q_OBJECT

public:
    ArrangeMenu(Document& document, QWidget* window);

private:
    /// What an entry asks of the selection and the world.
    struct Needs {
        int solids = 1;
        bool depth = false; ///< a world that is not planar
        bool group = false;
    };
    using Arrange = void (*)(Scene& scene, std::span<const Id> ids, int axis);

    void offer(const ActionDescription& description, const Needs& needs,
               const std::function<void()>& act);
    void offerGroups();
    void offerForAxes(const QString& name, const QString& text, const QString& tip, int solids,
                      Arrange arrange);
    void showState();

    Document& document_;
    std::vector<std::pair<QAction*, Needs>> entries_;
};

} // namespace polhode::ui
