#pragma once

#include "physics/core/id.h"
#include "ui/tools/tool.h"

#include <QCoreApplication>

#include <vector>

namespace polhode::ui {

/// Selects on the press, as what is under the pointer may have moved on by the release.
class SelectTool : public Tool {
    Q_DECLARE_TR_FUNCTIONS(SelectTool)

public:
    using Tool::Tool;

    ToolInfo info() const override;
    void press(const Pointer& pointer) override;
    void cancel() override;

private:
    std::vector<Id> before_;
};

} // namespace polhode::ui
