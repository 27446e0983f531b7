#pragma once

#include "ui/document/document.h"
#include "ui/view/navigation/pointer_handler.h"

#include <QColor>
#include <QString>

class QAction;

namespace polhode::ui {

class SceneView;

/// Of the marks that show where the user acts on the scene.
inline constexpr QColor touchColor(232, 150, 30);

/// Shows plain text for a moment at a point of the view.
void tellAt(SceneView& view, const QString& text, const QPointF& position);

/// How a tool is shown to the user.
struct ToolInfo {
    QString name; ///< of its action and its icon
    QString text;
    QString shortcut;
    QString hint;
    bool adds = false;         ///< it puts something new in the scene
    bool servesPupils = false; ///< it works in a locked lesson
};

/// One way of using the mouse in the view.
class Tool : public PointerHandler {
public:
    Tool(Document& document, SceneView& view) : document_(document), view_(view) {}

    virtual ToolInfo info() const = 0;
    /// Controls for the toolbar, shown while the tool is in use. May be null.
    virtual QAction* options() { return nullptr; }

    bool takes(const Pointer& pointer) const override { return pointer.button == Qt::LeftButton; }
    void drag(const Pointer& /*pointer*/) override {}
    void release(const Pointer& /*pointer*/) override {}
    /// With any tool, a middle click freezes or releases a body.
    std::function<void()> middleClickAt(const QPointF& position) override;

protected:
    Document& document() const { return document_; }
    SceneView& view() const { return view_; }
    static bool snaps(const Pointer& pointer) {
        return pointer.modifiers.testFlag(Qt::ControlModifier);
    }
    /// The side of the grid that this gesture snaps to (m), or 0 if it does not.
    double snapStep(const Pointer& pointer) const;
    void tell(const QString& text, const QPointF& position) const { tellAt(view_, text, position); }

    OnRefusal refusalAt(const QPointF& position) const {
        return [this, position](const InputError& refusal) {
            tell(QString::fromUtf8(refusal.what()), position);
        };
    }

private:
    Document& document_;
    SceneView& view_;
};

} // namespace polhode::ui
