create table if not exists sync_remote_alarm
(
    id             varchar(100)                         not null primary key,
    project_id     bigint                               not null,
    sub_project_id bigint                               not null,
    type           smallint                             not null,
    level          smallint                             not null,
    content        text                                 not null,
    is_valid       smallint   default 1                 null,
    is_solved      smallint   default 0                 null,
    is_blocked     smallint   default 0                 null,
    start_ts       bigint                               null,
    end_ts         bigint                               null,
    end_by         varchar(100)                         null,
    result         varchar(100)                         not null,
    device_names   text                                 null,
    lng            decimal(10, 7)                       null,
    lat            decimal(10, 7)                       null,
    threshold      decimal(10, 7)                       null,
    realtime_value decimal(10, 7)                       null,
    remote_time    timestamp(0)                         null,
    create_time    timestamp  default CURRENT_TIMESTAMP not null,
    update_time    timestamp  default CURRENT_TIMESTAMP not null
);
