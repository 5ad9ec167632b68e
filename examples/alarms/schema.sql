-- For MySQL, and for H2 in its MySQL mode.
create table if not exists sync_remote_alarm
(
    id             varchar(100)                         not null primary key,
    project_id     bigint                               not null,
    sub_project_id bigint                               not null,
    type           tinyint                              not null,
    level          tinyint                              not null,
    content        mediumtext                           not null,
    is_valid       tinyint(1) default 1                 null,
    is_solved      tinyint(1) default 0                 null,
    is_blocked     tinyint(1) default 0                 null,
    start_ts       bigint                               null,
    end_ts         bigint                               null,
    end_by         varchar(100)                         null,
    result         varchar(100)                         not null,
    device_names   text                                 null,
    lng            decimal(10, 7)                       null,
    lat            decimal(10, 7)                       null,
    threshold      decimal(10, 7)                       null,
    realtime_value decimal(10, 7)                       null,
    remote_time    datetime                             null,
    create_time    datetime   default CURRENT_TIMESTAMP not null,
    update_time    datetime   default CURRENT_TIMESTAMP on update CURRENT_TIMESTAMP not null
);
